{
 "task_id": "practice-88",
 "description": "A small fix-bug job (python).",
 "tags": [
  "fix-bug",
  "python",
  "practice"
 ],
 "initial_prompt": "$ python3 monthly.py exports/april.csv\nKeyError: 'Date'\n\nmarch works fine. the bank changed their export I think. I need both to work, and don't edit the exports",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-88.yaml\" '*.py' 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\neq(sh(\"python3 monthly.py exports/march.csv\"), \"2 lines, net 350.00\")\neq(sh(\"python3 monthly.py exports/april.csv\"), \"3 lines, net 360.25\")\nwrite(\"may.csv\", '\\ufeffDate,Payee,Amount\\n2024-05-01,Bequest,\"1,000,000.10\"\\n')\neq(sh(\"python3 monthly.py may.csv\"), \"1 lines, net 1000000.10\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "monthly.py",
      "content": "import sys\n\nfrom statement import load\n\nrows = load(sys.argv[1])\nprint(f\"{len(rows)} lines, net {sum(amount for _, amount in rows):.2f}\")\n"
     },
     {
      "path": "statement.py",
      "content": "import csv\nfrom decimal import Decimal\n\n\ndef load(path):\n    with open(path, encoding=\"utf-8\", newline=\"\") as f:\n        return [(row[\"Date\"], Decimal(row[\"Amount\"])) for row in csv.DictReader(f)]\n"
     },
     {
      "path": "exports/march.csv",
      "content": "Date,Payee,Amount\n2024-03-01,Hall rent,-850.00\n2024-03-09,Council grant,1200.00\n"
     },
     {
      "path": "exports/april.csv",
      "content": "\ufeffDate,Payee,Amount\n2024-04-01,Hall rent,-850.00\n2024-04-12,\"Raffle, spring fair\",\"2,310.50\"\n2024-04-20,Roof repair,\"-1,100.25\"\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-88.sh\""
 }
}
