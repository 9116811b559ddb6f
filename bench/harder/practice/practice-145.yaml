{
 "task_id": "practice-145",
 "description": "A small multi-file job (javascript).",
 "tags": [
  "multi-file",
  "javascript",
  "practice"
 ],
 "initial_prompt": "our support address changed from help@oldmill.example to care@millhouse.example, pls update it wherever it appears",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-145.yaml\" emails/welcome.js emails/cancelled.js public/footer.html 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\njs(\"\"\"eq(require('./emails/welcome')('Al'), 'Welcome, Al! Questions? Write to care@millhouse.example.'); eq(require('./emails/cancelled')('Al'), 'Sorry to see you cancel, Al. Refunds: care@millhouse.example');\"\"\")\neq(read(\"public/footer.html\").strip(), \"<footer>Mill House Inn, care@millhouse.example</footer>\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "emails/welcome.js",
      "content": "module.exports = (guest) => `Welcome, ${guest}! Questions? Write to help@oldmill.example.`;\n"
     },
     {
      "path": "emails/cancelled.js",
      "content": "module.exports = (guest) => `Sorry to see you cancel, ${guest}. Refunds: help@oldmill.example`;\n"
     },
     {
      "path": "emails/checkout.js",
      "content": "module.exports = (guest) => `${guest}, checkout is at 11.`;\n"
     },
     {
      "path": "public/footer.html",
      "content": "<footer>Mill House Inn, help@oldmill.example</footer>\n"
     },
     {
      "path": "package.json",
      "content": "{\n  \"name\": \"inn-mailer\",\n  \"version\": \"1.2.0\"\n}\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-145.sh\""
 }
}
