{
 "task_id": "practice-96",
 "description": "A small feature job (javascript).",
 "tags": [
  "feature",
  "javascript",
  "practice"
 ],
 "initial_prompt": "add an optional phone field (name it phone, type tel, with a label like the others) under email on the volunteer form. if it's filled in, validation should want 7 to 15 digits, spaces and dashes are ok, anything else is an error",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-96.yaml\" index.html validate.js 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nfrom html.parser import HTMLParser\ntags = []\np = HTMLParser(); p.handle_starttag = lambda t, a: tags.append((t, dict(a))); p.feed(read(\"index.html\"))\ninputs = [a for t, a in tags if t == \"input\"]\neq([a[\"name\"] for a in inputs], [\"name\", \"email\", \"phone\"])\nassert inputs[2][\"type\"] == \"tel\" and \"required\" not in inputs[2]\nassert any(t == \"label\" and a.get(\"for\") == inputs[2][\"id\"] for t, a in tags)\njs(\"\"\"const {validate} = require('./validate'); const bad = phone => Object.keys(validate({name: 'A', email: 'a@b', phone}));\nfor (const p of [undefined, '', '5550123', '555-01 23', '123 456 789 012 345']) eq(bad(p), []);\nfor (const p of ['12-34-56', '1234567890123456', '5550123x', '-------']) eq(bad(p), ['phone']);\neq(Object.keys(validate({})).sort(), ['email', 'name']);\"\"\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "index.html",
      "content": "<!doctype html>\n<html lang=\"en\">\n<head><meta charset=\"utf-8\"><title>Beach clean-up</title></head>\n<body>\n  <form id=\"signup\">\n    <label for=\"name\">Name</label>\n    <input id=\"name\" name=\"name\" type=\"text\" required>\n    <label for=\"email\">Email</label>\n    <input id=\"email\" name=\"email\" type=\"email\" required>\n    <button>Sign up</button>\n    <p id=\"errors\"></p>\n  </form>\n  <script src=\"validate.js\"></script>\n  <script src=\"form.js\"></script>\n</body>\n</html>\n"
     },
     {
      "path": "validate.js",
      "content": "// Returns { fieldName: message } for each field that is wrong.\nfunction validate(values) {\n  const errors = {};\n  if (!(values.name || '').trim()) errors.name = 'Please give your name';\n  if (!/^\\S+@\\S+$/.test(values.email || '')) errors.email = 'That email looks wrong';\n  return errors;\n}\n\nif (typeof module !== 'undefined') module.exports = { validate };\n"
     },
     {
      "path": "form.js",
      "content": "document.getElementById('signup').addEventListener('submit', (event) => {\n  const messages = Object.values(validate(Object.fromEntries(new FormData(event.target))));\n  document.getElementById('errors').textContent = messages.join('. ');\n  if (messages.length) event.preventDefault();\n});\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-96.sh\""
 }
}
