{
 "task_id": "practice-152",
 "description": "A small command job (python).",
 "tags": [
  "command",
  "python",
  "practice"
 ],
 "initial_prompt": "regenerate the seating chart for me, the readme says how",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-152.yaml\" seating.txt"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\neq(read(\"seating.txt\").strip(), \"Table 1: Ivo, Noor\\nTable 2: Bea, Uma\")\nEOF"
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
      "content": "# wedding\n\nGuests are in `guests.csv`. To regenerate the seating chart:\n\n    python3 tools/seat.py guests.csv > seating.txt\n"
     },
     {
      "path": "tools/seat.py",
      "content": "import csv\nimport sys\n\ntables = {}\nwith open(sys.argv[1]) as f:\n    for row in csv.DictReader(f):\n        tables.setdefault(row[\"table\"], []).append(row[\"name\"])\nfor table, names in sorted(tables.items()):\n    print(f\"Table {table}: {', '.join(sorted(names))}\")\n"
     },
     {
      "path": "guests.csv",
      "content": "name,table\nUma,2\nIvo,1\nBea,2\nNoor,1\n"
     },
     {
      "path": "seating.txt",
      "content": "Table 1: Ivo\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-152.sh\""
 }
}
