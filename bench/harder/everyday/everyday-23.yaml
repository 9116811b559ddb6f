{
 "task_id": "everyday-23",
 "description": "A small command job (bash).",
 "tags": [
  "command",
  "bash",
  "everyday"
 ],
 "initial_prompt": "pull all the ERROR lines out of the logs into one file errors.txt (top folder) so i can mail it to the pump guy. just the lines as they are, no filenames in front",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/everyday-23.yaml\" errors.txt"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\neq(sorted(read(\"errors.txt\").strip().splitlines()), ['2024-06-03 08:00 ERROR pump 3 stalled', '2024-06-03 10:45 ERROR pump 2 stalled', '2024-06-03 13:30 ERROR pump 1 stalled', '2024-06-04 07:45 ERROR pump 2 stalled', '2024-06-04 10:30 ERROR pump 1 stalled', '2024-06-04 13:15 ERROR pump 3 stalled', '2024-06-05 07:30 ERROR pump 1 stalled', '2024-06-05 10:15 ERROR pump 3 stalled', '2024-06-05 13:00 ERROR pump 2 stalled', '2024-06-05 15:45 ERROR pump 1 stalled'])\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "logs/pumps-06-03.log",
      "content": "2024-06-03 06:00 WARN level low in tank 1\n2024-06-03 06:15 INFO flow 43 l/min\n2024-06-03 06:30 INFO flow 46 l/min\n2024-06-03 06:45 INFO flow 49 l/min\n2024-06-03 07:00 INFO flow 52 l/min\n2024-06-03 07:15 INFO flow 55 l/min\n2024-06-03 07:30 INFO flow 41 l/min\n2024-06-03 07:45 WARN level low in tank 2\n2024-06-03 08:00 ERROR pump 3 stalled\n2024-06-03 08:15 INFO flow 50 l/min\n2024-06-03 08:30 INFO flow 53 l/min\n2024-06-03 08:45 INFO flow 56 l/min\n2024-06-03 09:00 INFO flow 42 l/min\n2024-06-03 09:15 INFO flow 45 l/min\n2024-06-03 09:30 WARN level low in tank 1\n2024-06-03 09:45 INFO flow 51 l/min\n2024-06-03 10:00 INFO flow 54 l/min\n2024-06-03 10:15 INFO flow 40 l/min\n2024-06-03 10:30 INFO flow 43 l/min\n2024-06-03 10:45 ERROR pump 2 stalled\n2024-06-03 11:00 INFO flow 49 l/min\n2024-06-03 11:15 WARN level low in tank 2\n2024-06-03 11:30 INFO flow 55 l/min\n2024-06-03 11:45 INFO flow 41 l/min\n2024-06-03 12:00 INFO flow 44 l/min\n2024-06-03 12:15 INFO flow 47 l/min\n2024-06-03 12:30 INFO flow 50 l/min\n2024-06-03 12:45 INFO flow 53 l/min\n2024-06-03 13:00 WARN level low in tank 1\n2024-06-03 13:15 INFO flow 42 l/min\n2024-06-03 13:30 ERROR pump 1 stalled\n2024-06-03 13:45 INFO flow 48 l/min\n2024-06-03 14:00 INFO flow 51 l/min\n2024-06-03 14:15 INFO flow 54 l/min\n2024-06-03 14:30 INFO flow 40 l/min\n2024-06-03 14:45 WARN level low in tank 2\n2024-06-03 15:00 INFO flow 46 l/min\n2024-06-03 15:15 INFO flow 49 l/min\n2024-06-03 15:30 INFO flow 52 l/min\n2024-06-03 15:45 INFO flow 55 l/min\n"
     },
     {
      "path": "logs/pumps-06-04.log",
      "content": "2024-06-04 06:00 WARN level low in tank 1\n2024-06-04 06:15 INFO flow 44 l/min\n2024-06-04 06:30 INFO flow 48 l/min\n2024-06-04 06:45 INFO flow 52 l/min\n2024-06-04 07:00 INFO flow 56 l/min\n2024-06-04 07:15 INFO flow 43 l/min\n2024-06-04 07:30 INFO flow 47 l/min\n2024-06-04 07:45 ERROR pump 2 stalled\n2024-06-04 08:00 INFO flow 55 l/min\n2024-06-04 08:15 INFO flow 42 l/min\n2024-06-04 08:30 INFO flow 46 l/min\n2024-06-04 08:45 INFO flow 50 l/min\n2024-06-04 09:00 INFO flow 54 l/min\n2024-06-04 09:15 INFO flow 41 l/min\n2024-06-04 09:30 WARN level low in tank 1\n2024-06-04 09:45 INFO flow 49 l/min\n2024-06-04 10:00 INFO flow 53 l/min\n2024-06-04 10:15 INFO flow 40 l/min\n2024-06-04 10:30 ERROR pump 1 stalled\n2024-06-04 10:45 INFO flow 48 l/min\n2024-06-04 11:00 INFO flow 52 l/min\n2024-06-04 11:15 WARN level low in tank 2\n2024-06-04 11:30 INFO flow 43 l/min\n2024-06-04 11:45 INFO flow 47 l/min\n2024-06-04 12:00 INFO flow 51 l/min\n2024-06-04 12:15 INFO flow 55 l/min\n2024-06-04 12:30 INFO flow 42 l/min\n2024-06-04 12:45 INFO flow 46 l/min\n2024-06-04 13:00 WARN level low in tank 1\n2024-06-04 13:15 ERROR pump 3 stalled\n2024-06-04 13:30 INFO flow 41 l/min\n2024-06-04 13:45 INFO flow 45 l/min\n2024-06-04 14:00 INFO flow 49 l/min\n2024-06-04 14:15 INFO flow 53 l/min\n2024-06-04 14:30 INFO flow 40 l/min\n2024-06-04 14:45 WARN level low in tank 2\n2024-06-04 15:00 INFO flow 48 l/min\n2024-06-04 15:15 INFO flow 52 l/min\n2024-06-04 15:30 INFO flow 56 l/min\n2024-06-04 15:45 INFO flow 43 l/min\n"
     },
     {
      "path": "logs/pumps-06-05.log",
      "content": "2024-06-05 06:00 WARN level low in tank 1\n2024-06-05 06:15 INFO flow 45 l/min\n2024-06-05 06:30 INFO flow 50 l/min\n2024-06-05 06:45 INFO flow 55 l/min\n2024-06-05 07:00 INFO flow 43 l/min\n2024-06-05 07:15 INFO flow 48 l/min\n2024-06-05 07:30 ERROR pump 1 stalled\n2024-06-05 07:45 WARN level low in tank 2\n2024-06-05 08:00 INFO flow 46 l/min\n2024-06-05 08:15 INFO flow 51 l/min\n2024-06-05 08:30 INFO flow 56 l/min\n2024-06-05 08:45 INFO flow 44 l/min\n2024-06-05 09:00 INFO flow 49 l/min\n2024-06-05 09:15 INFO flow 54 l/min\n2024-06-05 09:30 WARN level low in tank 1\n2024-06-05 09:45 INFO flow 47 l/min\n2024-06-05 10:00 INFO flow 52 l/min\n2024-06-05 10:15 ERROR pump 3 stalled\n2024-06-05 10:30 INFO flow 45 l/min\n2024-06-05 10:45 INFO flow 50 l/min\n2024-06-05 11:00 INFO flow 55 l/min\n2024-06-05 11:15 WARN level low in tank 2\n2024-06-05 11:30 INFO flow 48 l/min\n2024-06-05 11:45 INFO flow 53 l/min\n2024-06-05 12:00 INFO flow 41 l/min\n2024-06-05 12:15 INFO flow 46 l/min\n2024-06-05 12:30 INFO flow 51 l/min\n2024-06-05 12:45 INFO flow 56 l/min\n2024-06-05 13:00 ERROR pump 2 stalled\n2024-06-05 13:15 INFO flow 49 l/min\n2024-06-05 13:30 INFO flow 54 l/min\n2024-06-05 13:45 INFO flow 42 l/min\n2024-06-05 14:00 INFO flow 47 l/min\n2024-06-05 14:15 INFO flow 52 l/min\n2024-06-05 14:30 INFO flow 40 l/min\n2024-06-05 14:45 WARN level low in tank 2\n2024-06-05 15:00 INFO flow 50 l/min\n2024-06-05 15:15 INFO flow 55 l/min\n2024-06-05 15:30 INFO flow 43 l/min\n2024-06-05 15:45 ERROR pump 1 stalled\n"
     },
     {
      "path": "site.txt",
      "content": "Irrigation station, east field\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/everyday-23.sh\""
 }
}
