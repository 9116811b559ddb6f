{
 "task_id": "practice-118",
 "description": "A small edit-data job (config).",
 "tags": [
  "edit-data",
  "config",
  "practice"
 ],
 "initial_prompt": "in the crontab file here: move the offsite sync to 2:30am on weekdays only, and comment out the fax poller (don't delete the line). only edit the file, no installing",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-118.yaml\" ops/crontab"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nlines = [\" \".join(l.split()) for l in read(\"ops/crontab\").splitlines() if l.strip()]\nlive = [l for l in lines if not l.startswith(\"#\")]\nsync = [l for l in live if \"offsite\" in l]\nassert len(sync) == 1 and re.fullmatch(r\"30 0?2 \\* \\* (1-5|1,2,3,4,5|mon-fri) /opt/bin/sync.sh --target offsite\", sync[0], re.I), sync\neq([l for l in live if l not in sync], [\"MAILTO=ops@example.org\", \"0 1 * * * /opt/bin/sync.sh --target local\", \"*/5 * * * * /opt/bin/poll.sh voicemail\", \"15 6 1 * * /opt/bin/report.sh fax-usage\"])\nassert any(l.startswith(\"#\") and \"*/5 * * * * /opt/bin/poll.sh fax\" in l for l in lines)\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "ops/crontab",
      "content": "MAILTO=ops@example.org\n# m h dom mon dow command\n0 1 * * * /opt/bin/sync.sh --target local\n0 23 * * * /opt/bin/sync.sh --target offsite\n*/5 * * * * /opt/bin/poll.sh fax\n*/5 * * * * /opt/bin/poll.sh voicemail\n15 6 1 * * /opt/bin/report.sh fax-usage\n"
     },
     {
      "path": "README.md",
      "content": "Scheduled jobs for the front desk server are in ops/crontab.\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-118.sh\""
 }
}
