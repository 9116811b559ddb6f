{
 "task_id": "practice-70",
 "description": "A small command job (sql).",
 "tags": [
  "command",
  "sql",
  "practice"
 ],
 "initial_prompt": "build survey.db (sqlite) from the schema and load sightings.csv into it. the header row shouldnt end up as data",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-70.yaml\" survey.db"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\nfrom unittest import TestCase\nraises = TestCase().assertRaises\nscratch = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", scratch.name + \"/project\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p).read()\ndef write(p, text):\n    with open(p, \"w\") as f: f.write(text)\ndef sh(c, stdin=\"\"): return subprocess.run([\"bash\", \"-c\", c], input=stdin, capture_output=True, text=True, timeout=30)\ndef out(c, stdin=\"\"):\n    r = sh(c, stdin)\n    assert r.returncode == 0, r\n    return r.stdout.strip()\ndef js(code): out(\"node -\", \"const assert = require('assert'), eq = assert.deepStrictEqual;\" + code)\ndef same(got, want): assert got == want, (got, want)\nimport sqlite3\ndb = sqlite3.connect(\"survey.db\")\nwant = [(a, b, int(c)) for a, b, c in list(csv.reader(open(\"data/sightings.csv\")))[1:]]\nsame(sorted(db.execute(\"SELECT * FROM sightings\")), sorted(want))\nassert db.execute(\"SELECT 1 FROM sqlite_master WHERE name = 'by_species'\").fetchone()\nEOF"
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
      "content": "CREATE TABLE sightings (\n  species TEXT NOT NULL,\n  site TEXT NOT NULL,\n  birds INTEGER NOT NULL\n);\nCREATE INDEX by_species ON sightings (species);\n"
     },
     {
      "path": "data/sightings.csv",
      "content": "species,site,birds\nheron,marsh,7\ncurlew,marsh,2\ndunlin,marsh,6\ndunlin,marsh,9\nrobin,marsh,2\nswift,wood,2\nrobin,marsh,9\nswift,marsh,14\ndunlin,marsh,4\ncurlew,shore,10\nwren,shore,10\nswift,marsh,4\nwren,shore,14\nrobin,wood,7\nrobin,shore,2\ndunlin,wood,9\ncurlew,marsh,2\ndunlin,shore,11\nrobin,wood,2\ndunlin,shore,2\ndunlin,marsh,10\nrobin,wood,11\ndunlin,wood,13\nheron,wood,10\nswift,wood,5\nrobin,marsh,12\nrobin,marsh,10\nheron,shore,8\nheron,shore,8\nheron,shore,2\nwren,shore,7\nrobin,wood,3\nswift,wood,1\ncurlew,marsh,13\ndunlin,shore,13\nheron,wood,12\nheron,shore,8\ndunlin,wood,2\nwren,wood,8\ncurlew,shore,2\nwren,shore,12\nheron,shore,10\ncurlew,wood,5\ncurlew,wood,11\nheron,marsh,8\n"
     },
     {
      "path": "README.md",
      "content": "# Estuary bird survey\n\nThe notebooks expect `survey.db` in this folder.\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-70.sh\""
 }
}
