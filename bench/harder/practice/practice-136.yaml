{
 "task_id": "practice-136",
 "description": "A small feature job (bash).",
 "tags": [
  "feature",
  "bash",
  "practice"
 ],
 "initial_prompt": "add a `count` subcommand to the groceries script, prints how many items are on the list (only the number)",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-136.yaml\" groceries.sh 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\neq(sh(\"bash groceries.sh count\"), \"3\")\nsh(\"bash groceries.sh add 'green tea'\")\neq(sh(\"bash groceries.sh count\"), \"4\")\neq(sh(\"bash groceries.sh show\").splitlines()[0], \"green tea\")\neq(run(\"bash groceries.sh nope\").returncode, 1)\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "groceries.sh",
      "content": "#!/bin/bash\nLIST=\"$(dirname \"$0\")/list.txt\"\n\ncase \"$1\" in\n  add)\n    echo \"$2\" >> \"$LIST\"\n    ;;\n  show)\n    sort \"$LIST\"\n    ;;\n  *)\n    echo \"unknown command: $1\" >&2\n    exit 1\n    ;;\nesac\n"
     },
     {
      "path": "list.txt",
      "content": "oat milk\nlemons\nrye bread\n"
     },
     {
      "path": "README.md",
      "content": "# groceries\n\nThe list is `list.txt`, one item a line.\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-136.sh\""
 }
}
