{
 "task_id": "practice-174",
 "description": "A small long-file job (python).",
 "tags": [
  "long-file",
  "python",
  "practice"
 ],
 "initial_prompt": "The campsite needs a count_dogs() method, like the one that counts guests on a given night but for dogs. Same argument.",
 "agent": {
  "type": "pi"
 },
 "run_limits": {
  "max_turns": 20,
  "turn_timeout": 600,
  "task_timeout": 660
 },
 "success_criteria": [
  {
   "type": "run_command",
   "description": "No other file was touched",
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-174.yaml\" campsite.py 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The rest of the file survived",
   "command": "python3 \"$TASK_DIR/../check.py\" kept \"$TASK_DIR/practice-174.yaml\" campsite.py 2 6 11 12 15 16 23 24 35 39 42 45 46 52 58 64 71 82 88 97 100 103 106 110 116 120 123 126 127 133 134 144 145 149 150 153"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nfrom datetime import date\nfrom campsite import *\ns = Campsite(load_pitches(\"pitches.json\")); d = lambda n: date(2024, 6, n)\ns.book(\"a\", \"tent\", d(1), d(3), 4, 2); s.book(\"b\", \"van\", d(2), d(4), 3, 1)\neq([s.count_dogs(d(n)) for n in (1, 2, 3, 4)], [2, 3, 1, 0])\neq(s.count_guests(d(2)), 7)\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "campsite.py",
      "content": "\"\"\"Pitches and bookings for a small campsite. Prices are in cents.\"\"\"\n\nimport json\nfrom dataclasses import asdict, dataclass\nfrom datetime import date, timedelta\n\nNIGHTLY = {\"tent\": 1400, \"van\": 2200, \"hut\": 4500}\nPER_GUEST = 350\nPER_DOG = 200\nHIGH_SEASON = (7, 8)\n\n\nclass Unavailable(Exception):\n    pass\n\n\n@dataclass\nclass Pitch:\n    number: int\n    kind: str\n    sleeps: int\n    power: bool = False\n\n\n@dataclass\nclass Booking:\n    ref: str\n    name: str\n    pitch: int\n    arrive: date\n    leave: date\n    guests: int\n    dogs: int = 0\n    paid: int = 0\n\n    def nights(self):\n        count = (self.leave - self.arrive).days\n        return [self.arrive + timedelta(days=i) for i in range(count)]\n\n    def covers(self, night):\n        return self.arrive <= night < self.leave\n\n    def overlaps(self, arrive, leave):\n        return self.arrive < leave and arrive < self.leave\n\n\nclass Campsite:\n    def __init__(self, pitches):\n        self.pitches = {pitch.number: pitch for pitch in pitches}\n        self.bookings = []\n        self.issued = 0\n\n    def find(self, ref):\n        for booking in self.bookings:\n            if booking.ref == ref:\n                return booking\n        raise KeyError(ref)\n\n    def is_free(self, number, arrive, leave):\n        return not any(\n            booking.pitch == number and booking.overlaps(arrive, leave)\n            for booking in self.bookings\n        )\n\n    def free_pitches(self, kind, arrive, leave):\n        return [\n            pitch\n            for pitch in self.pitches.values()\n            if pitch.kind == kind and self.is_free(pitch.number, arrive, leave)\n        ]\n\n    def book(self, name, kind, arrive, leave, guests, dogs=0):\n        if leave <= arrive:\n            raise ValueError(\"a stay is at least one night\")\n        for pitch in self.free_pitches(kind, arrive, leave):\n            if pitch.sleeps >= guests:\n                self.issued += 1\n                ref = f\"B{self.issued:04}\"\n                self.bookings.append(Booking(ref, name, pitch.number, arrive, leave, guests, dogs))\n                return ref\n        raise Unavailable(f\"no {kind} pitch for {guests}\")\n\n    def extend(self, ref, leave):\n        booking = self.find(ref)\n        if not self.is_free(booking.pitch, booking.leave, leave):\n            raise Unavailable(\"the pitch is taken\")\n        booking.leave = leave\n\n    def cancel(self, ref, today):\n        \"\"\"Drop a booking and return the refund.\"\"\"\n        booking = self.find(ref)\n        self.bookings.remove(booking)\n        notice = (booking.arrive - today).days\n        if notice >= 14:\n            return booking.paid\n        return booking.paid // 2 if notice >= 3 else 0\n\n    def arrivals(self, day):\n        return sorted(b.name for b in self.bookings if b.arrive == day)\n\n    def departures(self, day):\n        return sorted(b.name for b in self.bookings if b.leave == day)\n\n    def count_guests(self, night):\n        return sum(b.guests for b in self.bookings if b.covers(night))\n\n    def occupancy(self, night):\n        taken = {b.pitch for b in self.bookings if b.covers(night)}\n        return len(taken) / len(self.pitches)\n\n    def price(self, ref):\n        booking = self.find(ref)\n        kind = self.pitches[booking.pitch].kind\n        extras = booking.guests * PER_GUEST + booking.dogs * PER_DOG\n        return sum(night_rate(kind, night) + extras for night in booking.nights())\n\n    def take_payment(self, ref, cents):\n        self.find(ref).paid += cents\n        return self.balance(ref)\n\n    def balance(self, ref):\n        return self.price(ref) - self.find(ref).paid\n\n    def unpaid(self):\n        return [b.ref for b in self.bookings if self.balance(b.ref) > 0]\n\n\ndef night_rate(kind, night):\n    rate = NIGHTLY[kind]\n    if night.month in HIGH_SEASON:\n        rate += rate // 4\n    return rate\n\n\ndef gate_sheet(site, day):\n    return \"\\n\".join(\n        [\n            f\"{day:%A %d %B}\",\n            \"In:  \" + \", \".join(site.arrivals(day)),\n            \"Out: \" + \", \".join(site.departures(day)),\n            f\"{site.count_guests(day)} guests tonight\",\n        ]\n    )\n\n\ndef save(site, path):\n    with open(path, \"w\") as f:\n        json.dump([asdict(b) for b in site.bookings], f, default=str, indent=1)\n\n\ndef load_pitches(path):\n    with open(path) as f:\n        return [Pitch(**entry) for entry in json.load(f)]\n"
     },
     {
      "path": "pitches.json",
      "content": "[\n  {\"number\": 1, \"kind\": \"tent\", \"sleeps\": 4},\n  {\"number\": 2, \"kind\": \"tent\", \"sleeps\": 6},\n  {\"number\": 3, \"kind\": \"van\", \"sleeps\": 4, \"power\": true}\n]\n"
     },
     {
      "path": "test_campsite.py",
      "content": "import unittest\nfrom datetime import date\n\nfrom campsite import Campsite, load_pitches\n\n\nclass Nights(unittest.TestCase):\n    def test_guests(self):\n        site = Campsite(load_pitches(\"pitches.json\"))\n        site.book(\"Ash\", \"tent\", date(2024, 6, 1), date(2024, 6, 3), 2)\n        self.assertEqual(site.count_guests(date(2024, 6, 2)), 2)\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-174.sh\""
 }
}
