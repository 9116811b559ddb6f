{
 "task_id": "practice-142",
 "description": "A small feature job (javascript).",
 "tags": [
  "feature",
  "javascript",
  "practice"
 ],
 "initial_prompt": "need a sum(rolls) helper next to highest(), exported the same way. sum([2,5,6]) is 13, sum([]) is 0",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-142.yaml\" dice/results.js 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\njs(\"\"\"const r = require('./dice/results'); eq([r.sum([2, 5, 6]), r.sum([]), r.sum([4, 4]), r.highest([1, 3]), r.allSame([2, 2])], [13, 0, 8, 3, true]);\"\"\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "dice/roll.js",
      "content": "function roll(count, sides) {\n  return Array.from({ length: count }, () => 1 + Math.floor(Math.random() * sides));\n}\n\nmodule.exports = { roll };\n"
     },
     {
      "path": "dice/results.js",
      "content": "function highest(rolls) {\n  return Math.max(...rolls);\n}\n\nfunction allSame(rolls) {\n  return rolls.every((value) => value === rolls[0]);\n}\n\nmodule.exports = { highest, allSame };\n"
     },
     {
      "path": "play.js",
      "content": "const { roll } = require('./dice/roll');\nconst { highest } = require('./dice/results');\n\nconsole.log(highest(roll(3, 6)));\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-142.sh\""
 }
}
