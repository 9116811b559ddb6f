{
 "task_id": "practice-128",
 "description": "A small fix-bug job (bash).",
 "tags": [
  "fix-bug",
  "bash",
  "practice"
 ],
 "initial_prompt": "$ bash bin/battery.sh 15\nbin/battery.sh: line 14: syntax error: unexpected end of file\n\nworked yesterday??",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-128.yaml\" bin/battery.sh 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\neq([sh(f\"bash bin/battery.sh {n}\") for n in (3, 15, 80)], [\"battery 3% (critical)\", \"battery 15% (low)\", \"battery 80% (ok)\"])\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "bin/battery.sh",
      "content": "#!/bin/bash\n# Print the status bar text for a charge level.\n. \"$(dirname \"$0\")/../levels.conf\"\nlevel=$1\n\nif [ \"$level\" -le \"$CRITICAL\" ]; then\n  state=critical\nelif [ \"$level\" -le \"$LOW\" ]; then\n  state=low\nelse\n  state=ok\n\necho \"battery $level% ($state)\"\n"
     },
     {
      "path": "bin/clock.sh",
      "content": "#!/bin/bash\ndate +%H:%M\n"
     },
     {
      "path": "levels.conf",
      "content": "CRITICAL=5\nLOW=20\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-128.sh\""
 }
}
