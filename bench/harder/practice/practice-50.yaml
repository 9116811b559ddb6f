{
 "task_id": "practice-50",
 "description": "A small feature job (python).",
 "tags": [
  "feature",
  "python",
  "practice"
 ],
 "initial_prompt": "Garage needs a leave(plate) method: frees the bay and returns the bay number. plates match the same way as when parking. unknown plate -> NotParked, which should be a new kind of GarageError next to the others",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-50.yaml\" 'parking/*.py' 'test*'"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\nfrom unittest import TestCase\nraises = TestCase().assertRaises\nscratch = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", scratch.name + \"/project\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p).read()\ndef write(p, text):\n    with open(p, \"w\") as f: f.write(text)\ndef sh(c, stdin=\"\"): return subprocess.run([\"bash\", \"-c\", c], input=stdin, capture_output=True, text=True, timeout=30)\ndef out(c, stdin=\"\"):\n    r = sh(c, stdin)\n    assert r.returncode == 0, r\n    return r.stdout.strip()\ndef js(code): out(\"node -\", \"const assert = require('assert'), eq = assert.deepStrictEqual;\" + code)\ndef same(got, want): assert got == want, (got, want)\nfrom parking.garage import Garage\nfrom parking.errors import GarageError, NotParked\nassert issubclass(NotParked, GarageError)\ng = Garage(5); g.park(\"AB 12\"); g.park(\"c3\")\nsame(g.leave(\"a b12\"), 1); same(g.spaces(), 4)\nwith raises(NotParked): g.leave(\"AB12\")\nsame(g.park(\"AB12\"), 1); same(g.park(\"z\"), 3)\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "parking/__init__.py",
      "content": "\"\"\"Bay allocation for the Mill Street garage.\"\"\"\n"
     },
     {
      "path": "parking/errors.py",
      "content": "class GarageError(Exception):\n    pass\n\n\nclass GarageFull(GarageError):\n    pass\n\n\nclass AlreadyParked(GarageError):\n    pass\n"
     },
     {
      "path": "parking/garage.py",
      "content": "import heapq\n\nfrom .errors import AlreadyParked, GarageFull\n\n\ndef normalise(plate):\n    return plate.replace(\" \", \"\").upper()\n\n\nclass Garage:\n    \"\"\"Always hands out the lowest free bay.\"\"\"\n\n    def __init__(self, bays):\n        self._free = list(range(1, bays + 1))\n        self._taken = {}\n\n    def park(self, plate):\n        plate = normalise(plate)\n        if plate in self._taken:\n            raise AlreadyParked(plate)\n        if not self._free:\n            raise GarageFull()\n        self._taken[plate] = heapq.heappop(self._free)\n        return self._taken[plate]\n\n    def spaces(self):\n        return len(self._free)\n"
     },
     {
      "path": "test_garage.py",
      "content": "import unittest\n\nfrom parking.garage import Garage\n\n\nclass Parking(unittest.TestCase):\n    def test_first_bay(self):\n        self.assertEqual(Garage(2).park(\"AB 12\"), 1)\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-50.sh\""
 }
}
