{
 "task_id": "practice-141",
 "description": "A small feature job (bash).",
 "tags": [
  "feature",
  "bash",
  "practice"
 ],
 "initial_prompt": "if someone runs the tide script without a harbour name it should print \"usage: tide.sh HARBOUR\" and exit with code 2",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-141.yaml\" scripts/tide.sh 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nr = run(\"bash scripts/tide.sh\")\neq([r.returncode, (r.stdout + r.stderr).strip()], [2, \"usage: tide.sh HARBOUR\"])\neq(sh(\"bash scripts/tide.sh Oban\"), \"09:15\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "scripts/tide.sh",
      "content": "#!/bin/bash\n# Show today's high water for one harbour.\ntable=\"$(dirname \"$0\")/../data/tides.csv\"\nharbour=$1\n\ngrep \"^$harbour,\" \"$table\" | cut -d, -f2\n"
     },
     {
      "path": "scripts/harbours.sh",
      "content": "#!/bin/bash\ncut -d, -f1 \"$(dirname \"$0\")/../data/tides.csv\"\n"
     },
     {
      "path": "data/tides.csv",
      "content": "Whitby,06:42\nOban,09:15\nLooe,11:03\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-141.sh\""
 }
}
