{
 "task_id": "practice-100",
 "description": "A small multi-file job (python).",
 "tags": [
  "multi-file",
  "python",
  "practice"
 ],
 "initial_prompt": "move rates.py into the claims package (claims/rates.py) and fix whatever that breaks. leave the json where it is",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-100.yaml\" '*.py' 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nassert not os.path.exists(\"rates.py\") and os.path.exists(\"test_trip.py\")\neq(sh(\"python3 claim.py car 12\"), \"12 miles at 45p = 540p\")\nsh(\"python3 -m unittest\")\nfrom claims.rates import pence_per_mile\nos.chdir(\"data\")\neq(pence_per_mile(\"motorbike\"), 24)\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "rates.py",
      "content": "import json\nfrom pathlib import Path\n\nTABLE = Path(__file__).parent / \"data\" / \"mileage.json\"\n\n\ndef pence_per_mile(vehicle):\n    return json.loads(TABLE.read_text())[vehicle]\n"
     },
     {
      "path": "data/mileage.json",
      "content": "{\"car\": 45, \"motorbike\": 24, \"bicycle\": 20}\n"
     },
     {
      "path": "claims/__init__.py",
      "content": "\"\"\"Travel expense claims.\"\"\"\n"
     },
     {
      "path": "claims/trip.py",
      "content": "from rates import pence_per_mile\n\n\ndef refund(vehicle, miles):\n    return pence_per_mile(vehicle) * miles\n"
     },
     {
      "path": "claim.py",
      "content": "\"\"\"Usage: python3 claim.py car 12\"\"\"\nimport sys\n\nimport rates\nfrom claims.trip import refund\n\nvehicle, miles = sys.argv[1], int(sys.argv[2])\nprint(f\"{miles} miles at {rates.pence_per_mile(vehicle)}p = {refund(vehicle, miles)}p\")\n"
     },
     {
      "path": "test_trip.py",
      "content": "import unittest\n\nfrom claims.trip import refund\nfrom rates import pence_per_mile\n\n\nclass Trip(unittest.TestCase):\n    def test_bicycle(self):\n        self.assertEqual(refund(\"bicycle\", 3), 3 * pence_per_mile(\"bicycle\"))\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-100.sh\""
 }
}
