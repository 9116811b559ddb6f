{
 "task_id": "practice-44",
 "description": "A small fix-bug job (javascript).",
 "tags": [
  "fix-bug",
  "javascript",
  "practice"
 ],
 "initial_prompt": "the updater thinks firmware 1.9.0 is newer than 1.10.2 so nobody is getting offered the update",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-44.yaml\" updater.js util/versions.js 'test*' '*.test.js'"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\nfrom unittest import TestCase\nraises = TestCase().assertRaises\nscratch = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", scratch.name + \"/project\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p).read()\ndef write(p, text):\n    with open(p, \"w\") as f: f.write(text)\ndef sh(c, stdin=\"\"): return subprocess.run([\"bash\", \"-c\", c], input=stdin, capture_output=True, text=True, timeout=30)\ndef out(c, stdin=\"\"):\n    r = sh(c, stdin)\n    assert r.returncode == 0, r\n    return r.stdout.strip()\ndef js(code): out(\"node -\", \"const assert = require('assert'), eq = assert.deepStrictEqual;\" + code)\ndef same(got, want): assert got == want, (got, want)\njs(\"\"\"const {offer} = require('./updater'), v = require('./util/versions');\neq(offer('1.9.0'), '1.10.2'); eq(offer('1.10.2'), null); eq(offer('2.0.0'), null);\nassert(v.isNewer('10.0.0', '9.9.9')); assert(!v.isNewer('1.0.9', '1.0.10'));\neq(v.newest(['2.0.9', '2.0.11', '2.0.10']), '2.0.11');\"\"\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "updater.js",
      "content": "const { newest, isNewer } = require('./util/versions');\nconst releases = require('./releases.json');\n\nfunction offer(installed) {\n  const latest = newest(releases.filter((r) => !r.pulled).map((r) => r.version));\n  return isNewer(latest, installed) ? latest : null;\n}\n\nmodule.exports = { offer };\n"
     },
     {
      "path": "util/versions.js",
      "content": "function isNewer(a, b) {\n  const left = a.split('.');\n  const right = b.split('.');\n  for (let i = 0; i < 3; i++) {\n    if (left[i] !== right[i]) return left[i] > right[i];\n  }\n  return false;\n}\n\nfunction newest(versions) {\n  return [...versions].sort().pop();\n}\n\nmodule.exports = { isNewer, newest };\n"
     },
     {
      "path": "releases.json",
      "content": "[\n  { \"version\": \"1.8.4\" },\n  { \"version\": \"1.10.2\" },\n  { \"version\": \"1.9.0\" },\n  { \"version\": \"1.11.0\", \"pulled\": true }\n]\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-44.sh\""
 }
}
