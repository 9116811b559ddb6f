{
 "task_id": "practice-47",
 "description": "A small fix-bug job (sql).",
 "tags": [
  "fix-bug",
  "sql",
  "practice"
 ],
 "initial_prompt": "Hi! The open loans report leaves out members who have nothing checked out right now. They're supposed to be listed with a 0. Could you fix it? Thanks",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-47.yaml\" queries/open_loans.sql"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\nfrom unittest import TestCase\nraises = TestCase().assertRaises\nscratch = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", scratch.name + \"/project\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p).read()\ndef write(p, text):\n    with open(p, \"w\") as f: f.write(text)\ndef sh(c, stdin=\"\"): return subprocess.run([\"bash\", \"-c\", c], input=stdin, capture_output=True, text=True, timeout=30)\ndef out(c, stdin=\"\"):\n    r = sh(c, stdin)\n    assert r.returncode == 0, r\n    return r.stdout.strip()\ndef js(code): out(\"node -\", \"const assert = require('assert'), eq = assert.deepStrictEqual;\" + code)\ndef same(got, want): assert got == want, (got, want)\nwrite(\"sample.sql\", read(\"sample.sql\") + \"INSERT INTO members VALUES (4,'Abe'); INSERT INTO loans VALUES (4,4,'axe',NULL),(5,4,'saw','2024-01-01');\")\nsame(out(\"python3 report.py open_loans\"), \"Abe 1\\nBea 2\\nCal 0\\nDev 0\")\nEOF"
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
      "content": "# tool library\n\n`python3 report.py NAME` runs `queries/NAME.sql` against the sample data.\n"
     },
     {
      "path": "report.py",
      "content": "import sqlite3\nimport sys\n\ndb = sqlite3.connect(\":memory:\")\ndb.executescript(open(\"schema.sql\").read() + open(\"sample.sql\").read())\nfor row in db.execute(open(f\"queries/{sys.argv[1]}.sql\").read()):\n    print(*row)\n"
     },
     {
      "path": "schema.sql",
      "content": "CREATE TABLE members (id INTEGER PRIMARY KEY, name TEXT NOT NULL);\nCREATE TABLE loans (id INTEGER PRIMARY KEY, member_id INTEGER, tool TEXT, returned_on TEXT);\n"
     },
     {
      "path": "sample.sql",
      "content": "INSERT INTO members VALUES (1, 'Bea'), (2, 'Cal'), (3, 'Dev');\nINSERT INTO loans VALUES (1, 1, 'drill', NULL), (2, 1, 'saw', NULL), (3, 2, 'drill', '2024-03-02');\n"
     },
     {
      "path": "queries/open_loans.sql",
      "content": "SELECT m.name, COUNT(*) AS open_loans\nFROM members m\nJOIN loans l ON l.member_id = m.id\nWHERE l.returned_on IS NULL\nGROUP BY m.id\nORDER BY m.name;\n"
     },
     {
      "path": "queries/popular.sql",
      "content": "SELECT tool, COUNT(*) FROM loans GROUP BY tool ORDER BY 2 DESC;\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-47.sh\""
 }
}
