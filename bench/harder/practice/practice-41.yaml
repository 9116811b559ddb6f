{
 "task_id": "practice-41",
 "description": "A small fix-bug job (python).",
 "tags": [
  "fix-bug",
  "python",
  "practice"
 ],
 "initial_prompt": "$ python3 hives.py inspections.csv\nTraceback (most recent call last):\n  ...\nValueError: could not convert string to float: ''\n\na blank weight just means I didn't weigh that day, it shouldnt count towards the average",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-41.yaml\" hives.py 'apiary/*.py' 'test*'"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\nfrom unittest import TestCase\nraises = TestCase().assertRaises\nscratch = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", scratch.name + \"/project\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p).read()\ndef write(p, text):\n    with open(p, \"w\") as f: f.write(text)\ndef sh(c, stdin=\"\"): return subprocess.run([\"bash\", \"-c\", c], input=stdin, capture_output=True, text=True, timeout=30)\ndef out(c, stdin=\"\"):\n    r = sh(c, stdin)\n    assert r.returncode == 0, r\n    return r.stdout.strip()\ndef js(code): out(\"node -\", \"const assert = require('assert'), eq = assert.deepStrictEqual;\" + code)\ndef same(got, want): assert got == want, (got, want)\nsame(out(\"python3 hives.py inspections.csv\"), \"elm: 2 visits, 24.0 kg\\noak: 3 visits, 33.0 kg\")\nwrite(\"x.csv\", \"hive,date,kg\\nash,d,\\nash,d,10\\nash,d,\\nash,d,15\\n\")\nsame(out(\"python3 hives.py x.csv\"), \"ash: 4 visits, 12.5 kg\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "hives.py",
      "content": "import sys\n\nfrom apiary.records import load\nfrom apiary.summary import by_hive\n\nfor hive, (visits, kg) in sorted(by_hive(load(sys.argv[1])).items()):\n    print(f\"{hive}: {visits} visits, {kg:.1f} kg\")\n"
     },
     {
      "path": "apiary/records.py",
      "content": "import csv\n\n\ndef load(path):\n    with open(path, newline=\"\") as f:\n        return [\n            {\"hive\": row[\"hive\"], \"date\": row[\"date\"], \"kg\": float(row[\"kg\"])}\n            for row in csv.DictReader(f)\n        ]\n"
     },
     {
      "path": "apiary/summary.py",
      "content": "def by_hive(records):\n    \"\"\"Map each hive to (number of visits, average weight). Every row is a visit.\"\"\"\n    groups = {}\n    for record in records:\n        groups.setdefault(record[\"hive\"], []).append(record[\"kg\"])\n    return {hive: (len(kgs), sum(kgs) / len(kgs)) for hive, kgs in groups.items()}\n"
     },
     {
      "path": "inspections.csv",
      "content": "hive,date,kg\noak,2024-05-01,30\nelm,2024-05-01,22.5\noak,2024-05-15,\noak,2024-06-01,36\nelm,2024-06-01,25.5\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-41.sh\""
 }
}
