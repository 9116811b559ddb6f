{
 "task_id": "practice-150",
 "description": "A small multi-file job (python).",
 "tags": [
  "multi-file",
  "python",
  "practice"
 ],
 "initial_prompt": "we're selling an XL pizza now: size code \"xl\", 1600 cents, 40 cm. it needs to go in both the price table and the diameter table",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-150.yaml\" pizzeria/prices.py pizzeria/dough.py 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nfrom pizzeria.board import line\nfrom pizzeria.dough import dough_grams\neq([line(s) for s in (\"s\", \"m\", \"l\", \"xl\")], [\"S 24 cm 8.00\", \"M 30 cm 10.50\", \"L 35 cm 13.00\", \"XL 40 cm 16.00\"])\neq(dough_grams(\"xl\"), 533)\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "pizzeria/prices.py",
      "content": "PRICE_CENTS = {\n    \"s\": 800,\n    \"m\": 1050,\n    \"l\": 1300,\n}\n"
     },
     {
      "path": "pizzeria/dough.py",
      "content": "DIAMETER_CM = {\n    \"s\": 24,\n    \"m\": 30,\n    \"l\": 35,\n}\n\n\ndef dough_grams(size):\n    return DIAMETER_CM[size] ** 2 // 3\n"
     },
     {
      "path": "pizzeria/board.py",
      "content": "from pizzeria.dough import DIAMETER_CM\nfrom pizzeria.prices import PRICE_CENTS\n\n\ndef line(size):\n    return f\"{size.upper()} {DIAMETER_CM[size]} cm {PRICE_CENTS[size] / 100:.2f}\"\n"
     },
     {
      "path": "test_board.py",
      "content": "import unittest\n\nfrom pizzeria.board import line\n\n\nclass Board(unittest.TestCase):\n    def test_medium(self):\n        self.assertEqual(line(\"m\"), \"M 30 cm 10.50\")\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-150.sh\""
 }
}
