{
 "task_id": "practice-51",
 "description": "A small feature job (javascript).",
 "tags": [
  "feature",
  "javascript",
  "practice"
 ],
 "initial_prompt": "can the invitation templates get fallbacks? like {{name|friend}} gives friend when name is missing or null. careful, 0 and '' are real values",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-51.yaml\" src/render.js 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\nfrom unittest import TestCase\nraises = TestCase().assertRaises\nscratch = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", scratch.name + \"/project\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p).read()\ndef write(p, text):\n    with open(p, \"w\") as f: f.write(text)\ndef sh(c, stdin=\"\"): return subprocess.run([\"bash\", \"-c\", c], input=stdin, capture_output=True, text=True, timeout=30)\ndef out(c, stdin=\"\"):\n    r = sh(c, stdin)\n    assert r.returncode == 0, r\n    return r.stdout.strip()\ndef js(code): out(\"node -\", \"const assert = require('assert'), eq = assert.deepStrictEqual;\" + code)\ndef same(got, want): assert got == want, (got, want)\njs(\"\"\"const {render: r} = require('./src/render');\neq(r('Hi {{name|friend}}, {{n|two}}', {n: 0}), 'Hi friend, 0');\neq(r('{{a|old pal}}/{{b|x}}/{{c|x}}', {a: null, b: '', c: '<i>'}), 'old pal//&lt;i&gt;');\neq(r('{{a}}', {a: 'A&B'}), 'A&amp;B'); assert.throws(() => r('{{a}}', {}));\"\"\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "src/render.js",
      "content": "const { escapeHtml } = require('./escape');\n\nfunction render(template, values) {\n  return template.replace(/\\{\\{(\\w+)\\}\\}/g, (_, key) => {\n    if (values[key] == null) throw new Error(`no value for ${key}`);\n    return escapeHtml(String(values[key]));\n  });\n}\n\nmodule.exports = { render };\n"
     },
     {
      "path": "src/escape.js",
      "content": "exports.escapeHtml = (text) => text.replace(/&/g, '&amp;').replace(/</g, '&lt;').replace(/>/g, '&gt;');\n"
     },
     {
      "path": "templates/wedding.html",
      "content": "<p>Dear {{name}},</p>\n<p>We have kept {{seats}} seats for you.</p>\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-51.sh\""
 }
}
