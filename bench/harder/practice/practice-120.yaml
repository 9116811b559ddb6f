{
 "task_id": "practice-120",
 "description": "A small edit-data job (data).",
 "tags": [
  "edit-data",
  "data",
  "practice"
 ],
 "initial_prompt": "the choir member list has duplicates. same email = same person (ignore upper/lower case), keep only their most recently updated row. fix members.csv in place",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-120.yaml\" members.csv"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nrows = [r for r in csv.reader(read(\"members.csv\").splitlines()) if r]\neq(rows[0], [\"name\", \"email\", \"voice\", \"updated\"])\ntidy = lambda rows: sorted([a, b.lower(), c, d] for a, b, c, d in rows)\neq(tidy(rows[1:]), tidy(csv.reader(['Ben Roy,ben@example.org,bass,2024-03-10', '\"Okafor, Ada\",ADA@example.org,soprano,2024-01-20', 'Ben Roy,ben.roy@example.net,bass,2023-07-07', 'Di Marsh,di@example.org,alto,2023-11-30', 'Cy Lund,Cy@Example.org,bass,2024-06-02', 'Eli Voss,eli@example.org,tenor,2020-01-12'])))\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "members.csv",
      "content": "name,email,voice,updated\n\"Okafor, Ada\",ada@example.org,alto,2023-02-01\nBen Roy,ben@example.org,bass,2024-03-10\nCy Lund,cy@example.org,tenor,2022-09-14\n\"Okafor, Ada\",ADA@example.org,soprano,2024-01-20\nBen Roy,ben@example.org,tenor,2021-05-05\nBen Roy,ben.roy@example.net,bass,2023-07-07\nDi Marsh,di@example.org,alto,2023-11-30\nCy Lund,Cy@Example.org,bass,2024-06-02\nEli Voss,eli@example.org,tenor,2020-01-12\nCy Lund,cy@example.org,baritone,2023-04-18\n"
     },
     {
      "path": "rehearsals.csv",
      "content": "date,piece\n2024-09-03,Requiem\n2024-09-10,Gloria\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-120.sh\""
 }
}
