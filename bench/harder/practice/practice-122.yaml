{
 "task_id": "practice-122",
 "description": "A small fix-bug job (javascript).",
 "tags": [
  "fix-bug",
  "javascript",
  "practice"
 ],
 "initial_prompt": "the name badges all come out as \"undefined (Speaker)\" instead of e.g. \"Mira Holt (Speaker)\"",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-122.yaml\" 'src/*.js' 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\njs(\"\"\"const p = {first: 'Jo', last: 'Ek', role: 'Crew'}, n = require('./src/names');\neq(require('./src/badge').badge(p), 'Jo Ek (Crew)'); eq(n.fullName(p), 'Jo Ek'); eq(n.initials(p), 'JE');\"\"\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "src/names.js",
      "content": "function initials(person) {\n  return person.first[0] + person.last[0];\n}\n\nfunction fullName(person) {\n  const parts = [person.first, person.last];\n  parts.join(' ');\n}\n\nmodule.exports = { initials, fullName };\n"
     },
     {
      "path": "src/badge.js",
      "content": "const { fullName } = require('./names');\n\nfunction badge(person) {\n  return `${fullName(person)} (${person.role})`;\n}\n\nmodule.exports = { badge };\n"
     },
     {
      "path": "badge.test.js",
      "content": "const assert = require('assert');\nconst { badge } = require('./src/badge');\n\nassert.strictEqual(badge({ first: 'Mira', last: 'Holt', role: 'Speaker' }), 'Mira Holt (Speaker)');\n"
     },
     {
      "path": "package.json",
      "content": "{\n  \"name\": \"badges\",\n  \"scripts\": { \"test\": \"node badge.test.js\" }\n}\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-122.sh\""
 }
}
