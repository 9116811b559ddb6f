{
 "task_id": "practice-45",
 "description": "A small fix-bug job (bash).",
 "tags": [
  "fix-bug",
  "bash",
  "practice"
 ],
 "initial_prompt": "bash bin/tally.sh donations.txt always prints \"total 0 from 0 gifts\" even tho theres clearly stuff in the file",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-45.yaml\" bin/tally.sh"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\nfrom unittest import TestCase\nraises = TestCase().assertRaises\nscratch = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", scratch.name + \"/project\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p).read()\ndef write(p, text):\n    with open(p, \"w\") as f: f.write(text)\ndef sh(c, stdin=\"\"): return subprocess.run([\"bash\", \"-c\", c], input=stdin, capture_output=True, text=True, timeout=30)\ndef out(c, stdin=\"\"):\n    r = sh(c, stdin)\n    assert r.returncode == 0, r\n    return r.stdout.strip()\ndef js(code): out(\"node -\", \"const assert = require('assert'), eq = assert.deepStrictEqual;\" + code)\ndef same(got, want): assert got == want, (got, want)\nsame(out(\"bash bin/tally.sh donations.txt\"), \"total 75 from 3 gifts\")\nwrite(\"b c.txt\", \"#x:9\\nA:1\\n\\nB B:200\\n\")\nsame(out(\"bash bin/tally.sh 'b c.txt'\"), \"total 201 from 2 gifts\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "bin/tally.sh",
      "content": "#!/bin/bash\n# Add up the pledges in a file of \"name:pounds\" lines. Lines starting with # are notes.\nset -u\nfile=$1\ntotal=0\ncount=0\n\ngrep -v '^#' \"$file\" | while IFS=: read -r name amount; do\n  [ -n \"$name\" ] || continue\n  total=$((total + amount))\n  count=$((count + 1))\ndone\n\necho \"total $total from $count gifts\"\n"
     },
     {
      "path": "bin/thanks.sh",
      "content": "#!/bin/bash\ngrep -v '^#' \"$1\" | cut -d: -f1 | sed '/^$/d; s/^/Thank you, /'\n"
     },
     {
      "path": "donations.txt",
      "content": "# spring fun run\nAda Obi:25\nTom Reyes:10\n\n# paid in cash\nMrs Lund:40\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-45.sh\""
 }
}
