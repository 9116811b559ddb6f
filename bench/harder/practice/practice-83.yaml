{
 "task_id": "practice-83",
 "description": "A small fix-bug job (bash).",
 "tags": [
  "fix-bug",
  "bash",
  "practice"
 ],
 "initial_prompt": "since we passed snapshot 9, expired.sh lists the NEWEST snapshots for deletion. please fix before tonight's cron",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-83.yaml\" expired.sh 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\neq(sh(\"bash expired.sh\").split(), [\"db-snap-7.sql\", \"db-snap-8.sql\"])\nfor i in (100, 2, 99, 101, 20, 1000): write(f\"other/db-snap-{i}.sql\", \"\")\nwrite(\"other/notes.txt\", \"\")\neq(sh(\"bash expired.sh other\").split(), [\"db-snap-2.sql\", \"db-snap-20.sql\", \"db-snap-99.sql\"])\nwrite(\"retention.conf\", \"KEEP=5\\n\")\neq(sh(\"bash expired.sh other\"), \"db-snap-2.sql\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "expired.sh",
      "content": "#!/bin/bash\n# Print the snapshots in a folder that may be deleted, oldest first.\n# A higher number is a newer snapshot. File times mean nothing (rsync resets them).\nset -eu\n. \"$(dirname \"$0\")/retention.conf\"\ndir=${1:-snapshots}\nls \"$dir\" | grep '^db-snap-[0-9]*\\.sql$' | sort | head -n \"-$KEEP\"\n"
     },
     {
      "path": "retention.conf",
      "content": "KEEP=3\n"
     },
     {
      "path": "snapshots/db-snap-7.sql",
      "content": "-- snapshot 7\n"
     },
     {
      "path": "snapshots/db-snap-8.sql",
      "content": "-- snapshot 8\n"
     },
     {
      "path": "snapshots/db-snap-9.sql",
      "content": "-- snapshot 9\n"
     },
     {
      "path": "snapshots/db-snap-10.sql",
      "content": "-- snapshot 10\n"
     },
     {
      "path": "snapshots/db-snap-11.sql",
      "content": "-- snapshot 11\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-83.sh\""
 }
}
