{
 "task_id": "practice-131",
 "description": "A small fix-bug job (sql).",
 "tags": [
  "fix-bug",
  "sql",
  "practice"
 ],
 "initial_prompt": "the top anglers query gives me the three with the LEAST total weight lol. should be the three heaviest totals, biggest first",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-131.yaml\" queries/top_anglers.sql 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nimport sqlite3\ndb = sqlite3.connect(\":memory:\")\ndb.executescript(read(\"schema.sql\") + read(\"seed.sql\"))\neq(db.execute(read(\"queries/top_anglers.sql\")).fetchall(), [(\"Ana\", 5700), (\"Cal\", 5100), (\"Eve\", 1300)])\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "schema.sql",
      "content": "CREATE TABLE catches (angler TEXT NOT NULL, species TEXT NOT NULL, grams INTEGER NOT NULL);\n"
     },
     {
      "path": "seed.sql",
      "content": "INSERT INTO catches VALUES\n  ('Ana', 'pike', 3200), ('Bo', 'perch', 400), ('Cal', 'carp', 5100),\n  ('Dee', 'roach', 150), ('Ana', 'pike', 2500), ('Eve', 'bream', 1300);\n"
     },
     {
      "path": "queries/top_anglers.sql",
      "content": "SELECT angler, SUM(grams) AS total\nFROM catches\nGROUP BY angler\nORDER BY total\nLIMIT 3;\n"
     },
     {
      "path": "queries/species.sql",
      "content": "SELECT species, COUNT(*) AS caught\nFROM catches\nGROUP BY species\nORDER BY species;\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-131.sh\""
 }
}
