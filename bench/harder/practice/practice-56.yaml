{
 "task_id": "practice-56",
 "description": "A small feature job (sql).",
 "tags": [
  "feature",
  "sql",
  "practice"
 ],
 "initial_prompt": "need the next migration: plots get an `organic` column, integer, not null, default 0. the existing plots in the orchard section are organic so set those to 1",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-56.yaml\" 'migrations/004_*.sql'"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\nfrom unittest import TestCase\nraises = TestCase().assertRaises\nscratch = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", scratch.name + \"/project\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p).read()\ndef write(p, text):\n    with open(p, \"w\") as f: f.write(text)\ndef sh(c, stdin=\"\"): return subprocess.run([\"bash\", \"-c\", c], input=stdin, capture_output=True, text=True, timeout=30)\ndef out(c, stdin=\"\"):\n    r = sh(c, stdin)\n    assert r.returncode == 0, r\n    return r.stdout.strip()\ndef js(code): out(\"node -\", \"const assert = require('assert'), eq = assert.deepStrictEqual;\" + code)\ndef same(got, want): assert got == want, (got, want)\nfrom migrate import db\ndb.execute(\"INSERT INTO plots (id, area) VALUES (4, 'gate')\")\nsame(db.execute(\"SELECT id, organic FROM plots ORDER BY id\").fetchall(), [(1, 1), (2, 0), (3, 1), (4, 0)])\nwith raises(Exception): db.execute(\"UPDATE plots SET organic = NULL\")\nEOF"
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
      "content": "# allotments\n\nMigrations live in `migrations/`, named `NNN_what.sql`, and run in order. Never edit one that exists.\n`python3 migrate.py` tries them all on an in-memory database.\n"
     },
     {
      "path": "migrate.py",
      "content": "import sqlite3\nfrom pathlib import Path\n\ndb = sqlite3.connect(\":memory:\")\nfor path in sorted(Path(\"migrations\").glob(\"*.sql\")):\n    db.executescript(path.read_text())\n    print(\"applied\", path.name)\n"
     },
     {
      "path": "migrations/001_plots.sql",
      "content": "CREATE TABLE plots (id INTEGER PRIMARY KEY, tenant TEXT, section TEXT NOT NULL);\n"
     },
     {
      "path": "migrations/002_first_tenants.sql",
      "content": "INSERT INTO plots VALUES (1, 'Ines', 'orchard'), (2, 'Karl', 'riverside'), (3, NULL, 'orchard');\n"
     },
     {
      "path": "migrations/003_rename_section.sql",
      "content": "ALTER TABLE plots RENAME COLUMN section TO area;\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-56.sh\""
 }
}
