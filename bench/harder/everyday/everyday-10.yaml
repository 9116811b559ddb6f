{
 "task_id": "everyday-10",
 "description": "A small feature job (bash).",
 "tags": [
  "feature",
  "bash",
  "everyday"
 ],
 "initial_prompt": "would be nice if the shopping list script had a `count` subcommand that just prints how many items are on the list (only the number)",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/everyday-10.yaml\" bin/shop 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\neq(sh(\"bash bin/shop count\"), \"3\")\nsh(\"bash bin/shop add 'a b'\")\neq(sh(\"bash bin/shop count\"), \"4\"); eq(sh(\"bash bin/shop show\"), \"a b\\nbrown rice\\nlemons\\noat milk\")\nwrite(\"o.txt\", \"x\\n\"); eq(sh(\"SHOP_LIST=o.txt bash bin/shop count\"), \"1\")\neq(run(\"bash bin/shop zz\").returncode, 2)\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "bin/shop",
      "content": "#!/bin/bash\nset -eu\nLIST=\"${SHOP_LIST:-list.txt}\"\n\ncase \"${1:-}\" in\n  add)\n    echo \"$2\" >> \"$LIST\"\n    ;;\n  show)\n    sort \"$LIST\"\n    ;;\n  *)\n    echo \"unknown command: ${1:-}\" >&2\n    exit 2\n    ;;\nesac\n"
     },
     {
      "path": "bin/menu",
      "content": "#!/bin/bash\n# Suggest tonight's dinner.\nshuf -n 1 -e soup curry risotto\n"
     },
     {
      "path": "list.txt",
      "content": "oat milk\nlemons\nbrown rice\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/everyday-10.sh\""
 }
}
