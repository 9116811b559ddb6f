{
 "task_id": "practice-126",
 "description": "A small fix-bug job (javascript).",
 "tags": [
  "fix-bug",
  "javascript",
  "practice"
 ],
 "initial_prompt": "Hi! New users who haven't logged a run yet get a crash on their profile: \"TypeError: Reduce of empty array with no initial value\". They should just see \"0 runs, 0 km\". Thanks :)",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-126.yaml\" lib/distance.js lib/profile.js 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\njs(\"\"\"const {headline} = require('./lib/profile'); eq(headline({runs: []}), '0 runs, 0 km'); eq(headline({runs: [{metres: 3000}, {metres: 4100}]}), '2 runs, 7 km');\"\"\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "lib/profile.js",
      "content": "const { totalKm } = require('./distance');\n\nfunction headline(user) {\n  return `${user.runs.length} runs, ${totalKm(user.runs)} km`;\n}\n\nmodule.exports = { headline };\n"
     },
     {
      "path": "lib/distance.js",
      "content": "function totalKm(runs) {\n  const metres = runs.map((run) => run.metres).reduce((a, b) => a + b);\n  return Math.round(metres / 1000);\n}\n\nmodule.exports = { totalKm };\n"
     },
     {
      "path": "lib/pace.js",
      "content": "function secondsPerKm(run) {\n  return Math.round(run.seconds / (run.metres / 1000));\n}\n\nmodule.exports = { secondsPerKm };\n"
     },
     {
      "path": "index.js",
      "content": "const { headline } = require('./lib/profile');\n\nconsole.log(headline({ runs: [{ metres: 5200, seconds: 1700 }, { metres: 9900, seconds: 3400 }] }));\nconsole.log(headline({ runs: [] }));\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-126.sh\""
 }
}
