{
 "task_id": "practice-94",
 "description": "A small feature job (javascript).",
 "tags": [
  "feature",
  "javascript",
  "practice"
 ],
 "initial_prompt": "In the FAQ search results, wrap every match of the search term in <mark></mark>. Case-insensitive but keep the original casing. People do search for things like c++",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-94.yaml\" 'src/*.js' 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\njs(\"\"\"const {renderResults: r} = require('./src/results');\neq(r(['Class after class', 'no'], 'CLASS'), '<li><mark>Class</mark> after <mark>class</mark></li>');\neq(r(['C++ or <C>?'], 'c++'), '<li><mark>C++</mark> or &lt;C&gt;?</li>');\neq(r(['a Q&A'], ' q&a '), '<li>a <mark>Q&amp;A</mark></li>'); eq(r(['ab'], ''), '<li>ab</li>');\"\"\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "src/results.js",
      "content": "const { escapeHtml } = require('./html');\n\nfunction renderResults(questions, term) {\n  const needle = term.trim().toLowerCase();\n  return questions\n    .filter((q) => q.toLowerCase().includes(needle))\n    .map((q) => `<li>${escapeHtml(q)}</li>`)\n    .join('');\n}\n\nmodule.exports = { renderResults };\n"
     },
     {
      "path": "src/html.js",
      "content": "function escapeHtml(text) {\n  return text.replace(/&/g, '&amp;').replace(/</g, '&lt;').replace(/>/g, '&gt;');\n}\n\nmodule.exports = { escapeHtml };\n"
     },
     {
      "path": "faq.json",
      "content": "[\"Do you teach C++ or only C?\", \"Is there a Q&A after each class?\", \"Can I bring my own laptop?\"]\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-94.sh\""
 }
}
