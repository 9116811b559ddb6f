{
 "task_id": "everyday-09",
 "description": "A small feature job (javascript).",
 "tags": [
  "feature",
  "javascript",
  "everyday"
 ],
 "initial_prompt": "signup should also reject usernames longer than 16 chars, error text: username too long",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/everyday-09.yaml\" forum/rules.js forum/signup.js 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\njs(\"\"\"const {signup} = require('./forum/signup'); const u = [];\nconst go = n => signup(u, {username: 'x'.repeat(n), email: 'a@b', acceptedTerms: true});\neq(go(17), {ok: false, errors: ['username too long']}); eq(go(16), {ok: true, errors: []}); eq(go(2).errors, ['username too short']); eq(u.length, 1);\neq(signup([], {username: 'abc', email: '', acceptedTerms: false}).errors.length, 2);\"\"\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "forum/signup.js",
      "content": "const { problems } = require('./rules');\n\nfunction signup(users, form) {\n  const errors = problems(form);\n  if (errors.length === 0) users.push(form.username);\n  return { ok: errors.length === 0, errors };\n}\n\nmodule.exports = { signup };\n"
     },
     {
      "path": "forum/rules.js",
      "content": "function problems(form) {\n  const errors = [];\n  if (form.username.length < 3) errors.push('username too short');\n  if (!form.email.includes('@')) errors.push('email is not valid');\n  if (!form.acceptedTerms) errors.push('terms not accepted');\n  return errors;\n}\n\nmodule.exports = { problems };\n"
     },
     {
      "path": "forum/posts.js",
      "content": "function preview(post) {\n  return `${post.username}: ${post.text.slice(0, 40)}`;\n}\n\nmodule.exports = { preview };\n"
     },
     {
      "path": "test.js",
      "content": "const assert = require('assert');\nconst { signup } = require('./forum/signup');\n\nassert.deepStrictEqual(signup([], { username: 'al', email: 'a@example.org', acceptedTerms: true }).errors, ['username too short']);\nconsole.log('ok');\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/everyday-09.sh\""
 }
}
