{
 "task_id": "practice-86",
 "description": "A small fix-bug job (javascript).",
 "tags": [
  "fix-bug",
  "javascript",
  "practice"
 ],
 "initial_prompt": "node cli.js always prints 0 words in 0 chapters, no error or anything. chapters should come out in the order of the outline",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-86.yaml\" cli.js 'lib/*.js' 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\neq(sh(\"node cli.js\").splitlines(), [\"draft/storm.txt 12\", \"draft/harbour.txt 6\", \"18 words in 2 chapters\"])\nwrite(\"draft/storm.txt\", \"wordword \" * 600000)\neq(sh(\"node cli.js\").splitlines()[:2], [\"draft/storm.txt 600000\", \"draft/harbour.txt 6\"])\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "cli.js",
      "content": "const { tally } = require('./lib/tally');\n\ntally(require('./outline.json')).then((rows) => {\n  for (const row of rows) console.log(row.file, row.words);\n  console.log(`${rows.reduce((n, r) => n + r.words, 0)} words in ${rows.length} chapters`);\n});\n"
     },
     {
      "path": "lib/tally.js",
      "content": "const fs = require('fs/promises');\n\nasync function countWords(file) {\n  const text = await fs.readFile(file, 'utf8');\n  return text.split(/\\s+/).filter(Boolean).length;\n}\n\nasync function tally(files) {\n  const rows = [];\n  files.forEach(async (file) => {\n    rows.push({ file, words: await countWords(file) });\n  });\n  return rows;\n}\n\nmodule.exports = { tally };\n"
     },
     {
      "path": "outline.json",
      "content": "[\"draft/storm.txt\", \"draft/harbour.txt\"]\n"
     },
     {
      "path": "draft/storm.txt",
      "content": "The wind rose at dusk and did not drop for three days.\n"
     },
     {
      "path": "draft/harbour.txt",
      "content": "Nobody was waiting on the quay.\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-86.sh\""
 }
}
