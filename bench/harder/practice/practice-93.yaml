{
 "task_id": "practice-93",
 "description": "A small feature job (python).",
 "tags": [
  "feature",
  "python",
  "practice"
 ],
 "initial_prompt": "helpdesk due dates skip weekends already, they should also skip the days listed in closed.txt",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-93.yaml\" '*.py' 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nfor args, want in ((\"2024-12-24 urgent\", \"2024-12-27\"), (\"2024-12-27 normal\", \"2025-01-02\"), (\"2024-06-07 urgent\", \"2024-06-10\")):\n    eq(sh(\"python3 due.py \" + args), want)\nsh(\"python3 -m unittest\")\nwrite(\"closed.txt\", read(\"closed.txt\") + \"2024-06-10\\n\")\neq(sh(\"python3 due.py 2024-06-07 urgent\"), \"2024-06-11\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "sla.py",
      "content": "from datetime import timedelta\n\nDAYS = {\"urgent\": 1, \"normal\": 3, \"low\": 10}\n\n\ndef is_working_day(day):\n    return day.weekday() < 5\n\n\ndef due(opened, priority):\n    day, left = opened, DAYS[priority]\n    while left:\n        day += timedelta(days=1)\n        if is_working_day(day):\n            left -= 1\n    return day\n"
     },
     {
      "path": "due.py",
      "content": "\"\"\"Usage: python3 due.py 2024-12-20 normal\"\"\"\nimport sys\nfrom datetime import date\n\nfrom sla import due\n\nprint(due(date.fromisoformat(sys.argv[1]), sys.argv[2]))\n"
     },
     {
      "path": "closed.txt",
      "content": "# Office closures, kept up to date by HR\n\n2024-12-25  # Christmas\n2024-12-26\n# 2024-12-27  cancelled, we are open\n\n2025-01-01  # New Year\n"
     },
     {
      "path": "test_sla.py",
      "content": "import unittest\nfrom datetime import date\n\nfrom sla import due\n\n\nclass Due(unittest.TestCase):\n    def test_weekend(self):\n        self.assertEqual(due(date(2024, 6, 7), \"urgent\"), date(2024, 6, 10))\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-93.sh\""
 }
}
