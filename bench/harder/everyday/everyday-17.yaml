{
 "task_id": "everyday-17",
 "description": "A small long-file job (python).",
 "tags": [
  "long-file",
  "python",
  "everyday"
 ],
 "initial_prompt": "when a guest checks out the room goes straight back to available. it should go to dirty so housekeeping sees it",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/everyday-17.yaml\" frontdesk.py 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The rest of the file survived",
   "command": "python3 \"$TASK_DIR/../check.py\" kept \"$TASK_DIR/everyday-17.yaml\" frontdesk.py 87-93"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nfrom frontdesk import *\nd = Desk.from_file(\"rooms.json\"); d.check_in(\"1\", \"A\", 1)\ntry: d.check_out(\"1\"); assert False\nexcept DeskError: pass\nd.pay(\"1\", 8250); d.check_out(\"1\")\neq((d.housekeeping_list(), d.stays, d.takings()), ([\"1\"], {}, 8250))\nd.mark_clean(\"1\"); eq(d.room(\"1\").status, \"available\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "README.md",
      "content": "# Seaview guesthouse\n\nFront desk software. Prices are in cents.\n"
     },
     {
      "path": "rooms.json",
      "content": "{\"1\": 8000, \"2\": 8000, \"3\": 12000}\n"
     },
     {
      "path": "frontdesk.py",
      "content": "\"\"\"Rooms, stays and bills of a small guesthouse.\"\"\"\n\nimport json\nfrom dataclasses import dataclass, field\n\nAVAILABLE = \"available\"\nOCCUPIED = \"occupied\"\nDIRTY = \"dirty\"\nBLOCKED = \"blocked\"\n\nCITY_TAX = 250\nEXTRAS = {\"breakfast\": 1200, \"parking\": 900, \"laundry\": 1500}\n\n\nclass DeskError(Exception):\n    \"\"\"Something the receptionist has to sort out.\"\"\"\n\n\n@dataclass\nclass Room:\n    number: str\n    rate: int\n    status: str = AVAILABLE\n    note: str = \"\"\n\n\n@dataclass\nclass Stay:\n    guest: str\n    nights: int\n    extras: list = field(default_factory=list)\n    paid: int = 0\n\n\nclass Desk:\n    def __init__(self, rates):\n        self.rooms = {number: Room(number, rate) for number, rate in rates.items()}\n        self.stays = {}\n        self.history = []\n\n    @classmethod\n    def from_file(cls, path):\n        with open(path) as f:\n            return cls(json.load(f))\n\n    def room(self, number):\n        if number not in self.rooms:\n            raise DeskError(f\"no room {number}\")\n        return self.rooms[number]\n\n    def stay(self, number):\n        if number not in self.stays:\n            raise DeskError(f\"nobody is in room {number}\")\n        return self.stays[number]\n\n    def with_status(self, status):\n        return sorted(n for n, room in self.rooms.items() if room.status == status)\n\n    def check_in(self, number, guest, nights):\n        room = self.room(number)\n        if room.status != AVAILABLE:\n            raise DeskError(f\"room {number} is {room.status}\")\n        if nights < 1:\n            raise DeskError(\"a stay is at least one night\")\n        self.stays[number] = Stay(guest, nights)\n        room.status = OCCUPIED\n\n    def extend(self, number, nights):\n        self.stay(number).nights += nights\n\n    def add_extra(self, number, name):\n        if name not in EXTRAS:\n            raise DeskError(f\"unknown extra {name}\")\n        self.stay(number).extras.append(name)\n\n    def bill(self, number):\n        stay = self.stay(number)\n        lodging = stay.nights * (self.room(number).rate + CITY_TAX)\n        return lodging + sum(EXTRAS[name] for name in stay.extras)\n\n    def pay(self, number, amount):\n        self.stay(number).paid += amount\n\n    def balance(self, number):\n        return self.bill(number) - self.stay(number).paid\n\n    def check_out(self, number):\n        if self.balance(number) > 0:\n            raise DeskError(\"the bill is not settled\")\n        room = self.room(number)\n        self.history.append(self.stays.pop(number))\n        room.status = AVAILABLE\n\n    def housekeeping_list(self):\n        return self.with_status(DIRTY)\n\n    def mark_clean(self, number):\n        room = self.room(number)\n        if room.status == DIRTY:\n            room.status = AVAILABLE\n\n    def block(self, number, reason):\n        room = self.room(number)\n        if room.status == OCCUPIED:\n            raise DeskError(\"move the guest first\")\n        room.status = BLOCKED\n        room.note = reason\n\n    def unblock(self, number):\n        room = self.room(number)\n        if room.status == BLOCKED:\n            room.status = AVAILABLE\n            room.note = \"\"\n\n    def occupancy(self):\n        return round(100 * len(self.stays) / len(self.rooms))\n\n    def takings(self):\n        return sum(stay.paid for stay in [*self.history, *self.stays.values()])\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/everyday-17.sh\""
 }
}
