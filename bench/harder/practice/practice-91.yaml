{
 "task_id": "practice-91",
 "description": "A small feature job (bash).",
 "tags": [
  "feature",
  "bash",
  "practice"
 ],
 "initial_prompt": "check_disk.sh needs proper exit codes for our monitoring: 2 if any mount is CRIT, else 1 if any is WARN, else 0. Output stays the same.",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-91.yaml\" check_disk.sh 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nfor used, code in (((97, 85, 10), 2), ((80, 10), 1), ((10, 79), 0), ((85, 95), 2), ((), 0)):\n    r = run(\"bash check_disk.sh\", \"header\\n\" + \"\".join(f\"d 1 1 1 {u}% /m{u}\\n\" for u in used))\n    eq(r.returncode, code)\n    eq(r.stdout, \"\".join(f\"{'CRIT' if u >= 95 else 'WARN' if u >= 80 else 'OK'} /m{u} {u}%\\n\" for u in used))\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "check_disk.sh",
      "content": "#!/bin/bash\n# Usage: df -P | bash check_disk.sh\n. \"$(dirname \"$0\")/limits.conf\"\n\ntail -n +2 | while read -r _ _ _ _ used mount; do\n  pct=${used%\\%}\n  if [ \"$pct\" -ge \"$CRIT\" ]; then\n    echo \"CRIT $mount $used\"\n  elif [ \"$pct\" -ge \"$WARN\" ]; then\n    echo \"WARN $mount $used\"\n  else\n    echo \"OK $mount $used\"\n  fi\ndone\n"
     },
     {
      "path": "limits.conf",
      "content": "WARN=80\nCRIT=95\n"
     },
     {
      "path": "sample-df.txt",
      "content": "Filesystem 1024-blocks Used Available Capacity Mounted on\n/dev/sda1 1000 970 30 97% /\n/dev/sdb1 1000 850 150 85% /var\n/dev/sdc1 1000 100 900 10% /home\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-91.sh\""
 }
}
