{
 "task_id": "practice-82",
 "description": "A small fix-bug job (javascript).",
 "tags": [
  "fix-bug",
  "javascript",
  "practice"
 ],
 "initial_prompt": "Gallery has 25 photos but you can never get to the last one, and on page 1 clicking next jumps to ?page=11",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-82.yaml\" 'js/*.js' 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\njs(\"\"\"const {view} = require('./js/gallery'); const p = n => [...Array(n).keys()];\neq(view(p(25), '?page=1').next, '?page=2'); eq(view(p(25), '').next, '?page=2'); eq(view(p(25), '?page=2').next, '?page=3');\neq(view(p(25), '?page=3'), {photos: [24], prev: '?page=2', next: null}); eq(view(p(24), '?page=2').next, null); eq(view([], '').next, null);\"\"\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "js/pager.js",
      "content": "const PER_PAGE = 12;\n\nfunction pageCount(total) {\n  return Math.max(1, Math.floor(total / PER_PAGE));\n}\n\nfunction slicePage(items, page) {\n  return items.slice((page - 1) * PER_PAGE, page * PER_PAGE);\n}\n\nmodule.exports = { pageCount, slicePage };\n"
     },
     {
      "path": "js/query.js",
      "content": "function currentPage(search) {\n  return new URLSearchParams(search).get('page') || 1;\n}\n\nmodule.exports = { currentPage };\n"
     },
     {
      "path": "js/gallery.js",
      "content": "const { pageCount, slicePage } = require('./pager');\nconst { currentPage } = require('./query');\n\nfunction view(photos, search) {\n  const page = currentPage(search);\n  return {\n    photos: slicePage(photos, page),\n    prev: page > 1 ? `?page=${page - 1}` : null,\n    next: page < pageCount(photos.length) ? `?page=${page + 1}` : null,\n  };\n}\n\nmodule.exports = { view };\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-82.sh\""
 }
}
