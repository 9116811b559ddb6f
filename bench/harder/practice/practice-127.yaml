{
 "task_id": "practice-127",
 "description": "A small fix-bug job (python).",
 "tags": [
  "fix-bug",
  "python",
  "practice"
 ],
 "initial_prompt": "a kid who is exactly the minimum height gets turned away at the gate. exactly the minimum should be allowed to ride",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-127.yaml\" park/rules.py park/gate.py 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nfrom park.gate import admit\neq([admit(\"log flume\", h, r) for h, r in ((109, 0), (110, 0), (111, 3), (111, 4))], [\"too short\", \"welcome\", \"welcome\", \"wait\"])\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "park/rides.py",
      "content": "RIDES = {\n    \"teacups\": {\"min_cm\": 90, \"seats\": 24},\n    \"log flume\": {\"min_cm\": 110, \"seats\": 4},\n    \"comet\": {\"min_cm\": 140, \"seats\": 16},\n}\n"
     },
     {
      "path": "park/rules.py",
      "content": "from park.rides import RIDES\n\n\ndef has_room(ride, riders):\n    return riders < RIDES[ride][\"seats\"]\n\n\ndef tall_enough(ride, height_cm):\n    return height_cm > RIDES[ride][\"min_cm\"]\n"
     },
     {
      "path": "park/gate.py",
      "content": "from park.rules import has_room, tall_enough\n\n\ndef admit(ride, height_cm, riders):\n    if not tall_enough(ride, height_cm):\n        return \"too short\"\n    return \"welcome\" if has_room(ride, riders) else \"wait\"\n"
     },
     {
      "path": "test_gate.py",
      "content": "import unittest\n\nfrom park.gate import admit\n\n\nclass Gate(unittest.TestCase):\n    def test_short(self):\n        self.assertEqual(admit(\"comet\", 120, 0), \"too short\")\n\n    def test_exact_height(self):\n        self.assertEqual(admit(\"comet\", 140, 0), \"welcome\")\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-127.sh\""
 }
}
