{
 "task_id": "practice-155",
 "description": "A small command job (bash).",
 "tags": [
  "command",
  "bash",
  "practice"
 ],
 "initial_prompt": "pull all the ERROR lines out of the lift log into errors.txt (top level of the project), i need to send them to the engineer",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-155.yaml\" errors.txt"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\neq(read(\"errors.txt\").strip().splitlines(), ['08:04 ERROR door jammed on floor 3', '08:12 ERROR brake sensor silent', '08:20 ERROR overload on floor 6'])\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "logs/lift.log",
      "content": "08:00 INFO lift started\n08:02 INFO call from floor 3\n08:04 ERROR door jammed on floor 3\n08:06 INFO door closed\n08:08 WARN load at 90%\n08:10 INFO call from floor 1\n08:12 ERROR brake sensor silent\n08:14 INFO sensor back\n08:16 INFO call from floor 6\n08:18 WARN slow motor\n08:20 ERROR overload on floor 6\n08:22 INFO idle\n"
     },
     {
      "path": "README.md",
      "content": "# lift monitor\n\nThe controller writes to the logs folder.\n"
     },
     {
      "path": "monitor.ini",
      "content": "[log]\nfile = logs/lift.log\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-155.sh\""
 }
}
