{
 "task_id": "everyday-02",
 "description": "A small fix-bug job (javascript).",
 "tags": [
  "fix-bug",
  "javascript",
  "everyday"
 ],
 "initial_prompt": "npm test fails, can u fix it. the test is right",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/everyday-02.yaml\" 'src/*.js' 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nsh(\"node test.js\")\njs(\"\"\"const {boardLine: b} = require('./src/board');\neq([[], [4], [1, 2, 3, 4]].map(rounds => b({name: 'A ', rounds})), ['A: 0', 'A: 4', 'A: 10']);\"\"\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "package.json",
      "content": "{\n  \"name\": \"pub-quiz\",\n  \"version\": \"1.0.0\",\n  \"scripts\": { \"test\": \"node test.js\" }\n}\n"
     },
     {
      "path": "src/teams.js",
      "content": "function teamName(raw) {\n  return raw.trim().replace(/\\s+/g, ' ');\n}\n\nmodule.exports = { teamName };\n"
     },
     {
      "path": "src/rounds.js",
      "content": "// Points of one team over the whole evening.\nfunction totalPoints(rounds) {\n  let total = 0;\n  for (let i = 1; i < rounds.length; i++) {\n    total += rounds[i];\n  }\n  return total;\n}\n\nmodule.exports = { totalPoints };\n"
     },
     {
      "path": "src/board.js",
      "content": "const { teamName } = require('./teams');\nconst { totalPoints } = require('./rounds');\n\nfunction boardLine(team) {\n  return `${teamName(team.name)}: ${totalPoints(team.rounds)}`;\n}\n\nmodule.exports = { boardLine };\n"
     },
     {
      "path": "test.js",
      "content": "const assert = require('assert');\nconst { boardLine } = require('./src/board');\n\nassert.strictEqual(boardLine({ name: ' Les  Quizerables', rounds: [7, 5, 9] }), 'Les Quizerables: 21');\nconsole.log('ok');\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/everyday-02.sh\""
 }
}
