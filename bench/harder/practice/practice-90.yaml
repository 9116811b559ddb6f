{
 "task_id": "practice-90",
 "description": "A small feature job (javascript).",
 "tags": [
  "feature",
  "javascript",
  "practice"
 ],
 "initial_prompt": "dice bot: support keep-highest, like 4d6kh3 (roll 4, add up the best 3). has to work with modifiers too, 2d20kh1+5. keeping more dice than you roll should throw",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-90.yaml\" parse.js roll.js 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\njs(\"\"\"const {roll} = require('./roll'); const d = (...a) => () => a.shift();\neq(roll('4d6kh3', d(1, 6, 2, 5)), 13); eq(roll('2d20kh1+5', d(9, 17)), 22); eq(roll('3d20kh2-1', d(10, 2, 9)), 18);\neq(roll('2d6kh2', d(1, 2)), 3); eq(roll('d8-2', d(5)), 3); eq(roll('3d6', d(1, 2, 3)), 6);\nassert.throws(() => roll('2d6kh3')); assert.throws(() => roll('banana'));\"\"\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "parse.js",
      "content": "function parse(text) {\n  const m = /^(\\d*)d(\\d+)([+-]\\d+)?$/.exec(text.trim());\n  if (!m) throw new Error(`bad dice: ${text}`);\n  return { count: Number(m[1] || 1), sides: Number(m[2]), bonus: Number(m[3] || 0) };\n}\n\nmodule.exports = { parse };\n"
     },
     {
      "path": "roll.js",
      "content": "const { parse } = require('./parse');\n\nconst fair = (sides) => 1 + Math.floor(Math.random() * sides);\n\nfunction roll(text, die = fair) {\n  const { count, sides, bonus } = parse(text);\n  const faces = Array.from({ length: count }, () => die(sides));\n  return faces.reduce((a, b) => a + b, 0) + bonus;\n}\n\nmodule.exports = { roll };\n"
     },
     {
      "path": "test.js",
      "content": "const assert = require('assert');\nconst { roll } = require('./roll');\n\nassert.strictEqual(roll('2d6+1', () => 3), 7);\nassert.throws(() => roll('banana'));\nconsole.log('ok');\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-90.sh\""
 }
}
