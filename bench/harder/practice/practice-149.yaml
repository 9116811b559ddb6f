{
 "task_id": "practice-149",
 "description": "A small multi-file job (javascript).",
 "tags": [
  "multi-file",
  "javascript",
  "practice"
 ],
 "initial_prompt": "rename lib/stuff.js to lib/money.js and fix the requires so everything still runs",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-149.yaml\" lib/stuff.js lib/money.js lib/split.js bill.js 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The file was moved intact",
   "command": "python3 \"$TASK_DIR/../check.py\" moved \"$TASK_DIR/practice-149.yaml\" lib/stuff.js lib/money.js"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\neq(sh(\"node bill.js\"), \"45.00 EUR, 11.25 EUR each\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "lib/stuff.js",
      "content": "function euros(cents) {\n  return `${(cents / 100).toFixed(2)} EUR`;\n}\n\nmodule.exports = { euros };\n"
     },
     {
      "path": "lib/split.js",
      "content": "const { euros } = require('./stuff');\n\nmodule.exports = (cents, people) => `${euros(Math.ceil(cents / people))} each`;\n"
     },
     {
      "path": "bill.js",
      "content": "const { euros } = require('./lib/stuff');\nconst split = require('./lib/split');\n\nconsole.log(`${euros(4500)}, ${split(4500, 4)}`);\n"
     },
     {
      "path": "split.test.js",
      "content": "const assert = require('assert');\n\nassert.strictEqual(require('./lib/split')(1000, 2), '5.00 EUR each');\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-149.sh\""
 }
}
