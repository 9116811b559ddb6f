{
 "task_id": "everyday-07",
 "description": "A small fix-bug job (python).",
 "tags": [
  "fix-bug",
  "python",
  "everyday"
 ],
 "initial_prompt": "tally only ever counts 1 vote per book no matter how many people picked it. theres a failing test for it (python3 -m unittest)",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/everyday-07.yaml\" bookclub/results.py 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nfrom bookclub.results import tally, winner\neq(dict(tally(list(\"abbcbc\"))), {\"a\": 1, \"b\": 3, \"c\": 2}); eq(dict(tally([])), {}); eq(winner(list(\"abb\")), \"b\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "bookclub/ballots.py",
      "content": "def parse(text):\n    \"\"\"One 'member: title' a line.\"\"\"\n    return [line.split(\":\", 1)[1].strip() for line in text.splitlines() if \":\" in line]\n"
     },
     {
      "path": "bookclub/results.py",
      "content": "def tally(titles):\n    votes = {}\n    for title in titles:\n        if title not in votes:\n            votes[title] = 0\n        votes[title] = 1\n    return votes\n\n\ndef winner(titles):\n    votes = tally(titles)\n    return max(votes, key=votes.get)\n"
     },
     {
      "path": "bookclub/__init__.py",
      "content": "\"\"\"Picks next month's book.\"\"\"\n"
     },
     {
      "path": "test_club.py",
      "content": "import unittest\n\nfrom bookclub.ballots import parse\nfrom bookclub.results import tally\n\n\nclass Club(unittest.TestCase):\n    def test_parse(self):\n        self.assertEqual(parse(\"Jo: Emma\\n\"), [\"Emma\"])\n\n    def test_votes(self):\n        self.assertEqual(tally([\"Emma\", \"Dune\", \"Dune\"]), {\"Emma\": 1, \"Dune\": 2})\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/everyday-07.sh\""
 }
}
