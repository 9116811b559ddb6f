{
 "task_id": "practice-130",
 "description": "A small fix-bug job (javascript).",
 "tags": [
  "fix-bug",
  "javascript",
  "practice"
 ],
 "initial_prompt": "npm test is failing, the quiz score comes out as NaN%. fix the code not the test",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-130.yaml\" 'quiz/*.js' 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\njs(\"\"\"const {score} = require('./quiz/score'), q = [{answer: 1}, {answer: 2}, {answer: 3}]; eq(score(q, [1, 2, 0]), '67%'); eq(score(q, [1]), '33%');\"\"\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "quiz/mark.js",
      "content": "function countCorrect(questions, answers) {\n  return questions.filter((q, i) => q.answer === answers[i]).length;\n}\n\nmodule.exports = { countCorrect };\n"
     },
     {
      "path": "quiz/score.js",
      "content": "const { countCorrect } = require('./mark');\n\nfunction score(questions, answers) {\n  const share = countCorrect(questions, answers) / questions.lenght;\n  return `${Math.round(share * 100)}%`;\n}\n\nmodule.exports = { score };\n"
     },
     {
      "path": "score.test.js",
      "content": "const assert = require('assert');\nconst { score } = require('./quiz/score');\n\nassert.strictEqual(score([{ answer: 'a' }, { answer: 'c' }], ['a', 'b']), '50%');\n"
     },
     {
      "path": "package.json",
      "content": "{\n  \"name\": \"pub-quiz\",\n  \"scripts\": { \"test\": \"node score.test.js\" }\n}\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-130.sh\""
 }
}
