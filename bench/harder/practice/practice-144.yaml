{
 "task_id": "practice-144",
 "description": "A small multi-file job (python).",
 "tags": [
  "multi-file",
  "python",
  "practice"
 ],
 "initial_prompt": "rename calc to fare_for everywhere, the name says nothing",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-144.yaml\" fares.py receipt.py quote.py 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nimport fares, receipt\neq([fares.fare_for(1), receipt.receipt(3), sh(\"python3 quote.py 10\")], [530, \"3 km: 8.90\", \"2150\"])\nassert not re.search(r\"\\bcalc\\b\", read(\"fares.py\") + read(\"receipt.py\") + read(\"quote.py\"))\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "fares.py",
      "content": "def calc(km):\n    \"\"\"Taxi fare in cents.\"\"\"\n    return 350 + 180 * km\n"
     },
     {
      "path": "receipt.py",
      "content": "from fares import calc\n\n\ndef receipt(km):\n    return f\"{km} km: {calc(km) / 100:.2f}\"\n"
     },
     {
      "path": "quote.py",
      "content": "import sys\n\nimport fares\n\nprint(fares.calc(int(sys.argv[1])))\n"
     },
     {
      "path": "test_receipt.py",
      "content": "import unittest\n\nfrom receipt import receipt\n\n\nclass Receipt(unittest.TestCase):\n    def test_text(self):\n        self.assertEqual(receipt(2), \"2 km: 7.10\")\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-144.sh\""
 }
}
