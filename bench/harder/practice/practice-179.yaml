{
 "task_id": "practice-179",
 "description": "A small long-file job (css).",
 "tags": [
  "long-file",
  "css",
  "practice"
 ],
 "initial_prompt": "the donate button is a sad grey, make its background #1e8449",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-179.yaml\" assets/museum.css 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The rest of the file survived",
   "command": "python3 \"$TASK_DIR/../check.py\" kept \"$TASK_DIR/practice-179.yaml\" assets/museum.css 99-105 2 6 14 20 25 29 34 42 48 55 59 66 71 78 85 90 98 106 111 116 121 127 133 139 145 152 155"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nt = re.sub(r\"/\\*.*?\\*/\", \"\", read(\"assets/museum.css\"), flags=re.S)\nbody = \";\".join(re.findall(r\"\\.donate-button\\s*\\{([^}]*)\\}\", t))\neq(re.findall(r\"background(?:-color)?:\\s*([^;\\s]+)\", body)[-1].lower(), \"#1e8449\")\nassert all(x in body for x in (\"inline-block\", \"12px 20px\", \"6px\", \"color: #fff\")) and t.count(\"{\") == t.count(\"}\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "assets/museum.css",
      "content": "/* Clock Museum */\n\n* {\n  box-sizing: border-box;\n}\n\nbody {\n  margin: 0;\n  font-family: Georgia, serif;\n  line-height: 1.5;\n  color: #222;\n  background: #fdfbf7;\n}\n\nh1, h2, h3 {\n  font-family: Helvetica, sans-serif;\n  line-height: 1.2;\n  margin: 0 0 0.5em;\n}\n\na {\n  color: #1a5276;\n  text-decoration: underline;\n}\n\na:hover {\n  color: #0e2f44;\n}\n\nimg {\n  max-width: 100%;\n  height: auto;\n}\n\n.masthead {\n  display: flex;\n  justify-content: space-between;\n  align-items: center;\n  padding: 16px 32px;\n  border-bottom: 1px solid #ddd;\n}\n\n.masthead .logo {\n  font-size: 28px;\n  font-weight: bold;\n  letter-spacing: 1px;\n}\n\n.menu {\n  display: flex;\n  gap: 24px;\n  list-style: none;\n  padding: 0;\n}\n\n.menu .current {\n  border-bottom: 2px solid #1a5276;\n}\n\n.hero {\n  min-height: 360px;\n  padding: 64px 32px;\n  color: #fff;\n  background: #34495e;\n}\n\n.hero p {\n  max-width: 40em;\n  font-size: 20px;\n}\n\n.exhibits {\n  display: grid;\n  grid-template-columns: repeat(3, 1fr);\n  gap: 24px;\n  padding: 32px;\n}\n\n.exhibit {\n  padding: 16px;\n  border: 1px solid #ddd;\n  border-radius: 6px;\n  background: #fff;\n}\n\n.exhibit .dates {\n  font-size: 14px;\n  color: #666;\n}\n\n.ticket-button {\n  display: inline-block;\n  padding: 12px 20px;\n  border-radius: 6px;\n  color: #fff;\n  background: #1a5276;\n}\n\n.donate-button {\n  display: inline-block;\n  padding: 12px 20px;\n  border-radius: 6px;\n  color: #fff;\n  background: #7f8c8d;\n}\n\n.hours {\n  width: 100%;\n  border-collapse: collapse;\n}\n\n.hours td {\n  padding: 8px;\n  border-top: 1px solid #eee;\n}\n\n.hours .closed {\n  color: #a93226;\n  font-style: italic;\n}\n\n.newsletter {\n  margin: 32px;\n  padding: 24px;\n  background: #f0ebe0;\n}\n\n.newsletter input {\n  width: 260px;\n  padding: 10px;\n  border: 1px solid #bbb;\n}\n\nfigcaption {\n  margin-top: 4px;\n  font-size: 13px;\n  color: #666;\n}\n\nblockquote {\n  margin: 24px 0;\n  padding-left: 16px;\n  border-left: 4px solid #ddd;\n}\n\n.footer {\n  padding: 32px;\n  font-size: 14px;\n  color: #ccc;\n  background: #222;\n}\n\n.footer a {\n  color: #fff;\n}\n"
     },
     {
      "path": "index.html",
      "content": "<!doctype html>\n<title>Clock Museum</title>\n<link rel=\"stylesheet\" href=\"assets/museum.css\">\n<section class=\"hero\">\n  <h1>Four centuries of ticking</h1>\n  <a class=\"ticket-button\" href=\"#tickets\">Tickets</a>\n  <a class=\"donate-button\" href=\"#donate\">Donate</a>\n</section>\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-179.sh\""
 }
}
