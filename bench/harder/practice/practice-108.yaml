{
 "task_id": "practice-108",
 "description": "A small command job (data).",
 "tags": [
  "command",
  "data",
  "practice"
 ],
 "initial_prompt": "set up fleet.db (sqlite) from the schema and migrations and load vans.csv into it",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-108.yaml\" fleet.db"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nimport sqlite3\ndb = sqlite3.connect(\"fleet.db\")\neq(db.execute(\"select plate, model, miles, depot from vans order by plate\").fetchall(), [(\"VN01\", \"Transit\", 48210, \"North\"), (\"VN02\", \"Sprinter, long\", 91002, \"South\"), (\"VN03\", \"Kangoo\", 7750, \"North\")])\nassert db.execute(\"select 1 from sqlite_master where name = 'vans_by_depot'\").fetchall()\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "db/schema.sql",
      "content": "CREATE TABLE vans (plate TEXT PRIMARY KEY, model TEXT NOT NULL);\n"
     },
     {
      "path": "db/migrations/001_mileage.sql",
      "content": "ALTER TABLE vans ADD COLUMN miles INTEGER;\n"
     },
     {
      "path": "db/migrations/002_depot.sql",
      "content": "ALTER TABLE vans ADD COLUMN depot TEXT;\nCREATE INDEX vans_by_depot ON vans (depot);\n"
     },
     {
      "path": "vans.csv",
      "content": "plate,model,miles,depot\nVN01,Transit,48210,North\nVN02,\"Sprinter, long\",91002,South\nVN03,Kangoo,7750,North\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-108.sh\""
 }
}
