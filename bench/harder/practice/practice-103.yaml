{
 "task_id": "practice-103",
 "description": "A small long-file job (css).",
 "tags": [
  "long-file",
  "css",
  "practice"
 ],
 "initial_prompt": "on phones only (the 600px breakpoint) hide the sidebar and drop the tour card padding to 4px. change the existing rules, tablet and desktop stay as they are",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-103.yaml\" css/site.css 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The rest of the file survived",
   "command": "python3 \"$TASK_DIR/../check.py\" kept \"$TASK_DIR/practice-103.yaml\" css/site.css 237-241 249-253"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nphone = re.sub(r\"/\\*.*?\\*/\", \"\", read(\"css/site.css\"), flags=re.S).split(\"(max-width: 600px)\")[1]\ndef rule(name):\n    body = \";\".join(re.findall(r\"\\.\" + name + r\"\\s*\\{([^}]*)\\}\", phone))\n    return dict(re.findall(r\"([\\w-]+)\\s*:\\s*([^;\\s!]+)\", body))\neq(rule(\"tour-card\"), {\"display\": \"block\", \"padding\": \"4px\", \"font-size\": \"15px\"})\neq(rule(\"sidebar\")[\"display\"], \"none\")\neq(phone.count(\"}\"), phone.count(\"{\"))\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "css/site.css",
      "content": "/* Town museum */\n\n.masthead {\n  display: block;\n  padding: 16px;\n  color: #222;\n  font-size: 16px;\n}\n\n.nav {\n  display: block;\n  padding: 24px;\n  color: #222;\n  font-size: 18px;\n}\n\n.hero {\n  display: block;\n  padding: 32px;\n  color: #222;\n  font-size: 16px;\n}\n\n.intro {\n  display: block;\n  padding: 16px;\n  color: #222;\n  font-size: 18px;\n}\n\n.exhibit-card {\n  display: block;\n  padding: 24px;\n  color: #222;\n  font-size: 16px;\n}\n\n.exhibit-list {\n  display: block;\n  padding: 32px;\n  color: #222;\n  font-size: 18px;\n}\n\n.tour-card {\n  display: block;\n  padding: 16px;\n  color: #222;\n  font-size: 16px;\n}\n\n.ticket-box {\n  display: block;\n  padding: 24px;\n  color: #222;\n  font-size: 18px;\n}\n\n.sidebar {\n  display: block;\n  padding: 32px;\n  color: #222;\n  font-size: 16px;\n}\n\n.hours {\n  display: block;\n  padding: 16px;\n  color: #222;\n  font-size: 18px;\n}\n\n.map {\n  display: block;\n  padding: 24px;\n  color: #222;\n  font-size: 16px;\n}\n\n.quote {\n  display: block;\n  padding: 32px;\n  color: #222;\n  font-size: 18px;\n}\n\n.newsletter {\n  display: block;\n  padding: 16px;\n  color: #222;\n  font-size: 16px;\n}\n\n.sponsors {\n  display: block;\n  padding: 24px;\n  color: #222;\n  font-size: 18px;\n}\n\n.footer {\n  display: block;\n  padding: 32px;\n  color: #222;\n  font-size: 16px;\n}\n\n@media (max-width: 1024px) {\n  .masthead {\n    display: block;\n    padding: 16px;\n    font-size: 15px;\n  }\n\n  .nav {\n    display: block;\n    padding: 16px;\n    font-size: 15px;\n  }\n\n  .hero {\n    display: block;\n    padding: 16px;\n    font-size: 15px;\n  }\n\n  .intro {\n    display: block;\n    padding: 16px;\n    font-size: 15px;\n  }\n\n  .exhibit-card {\n    display: block;\n    padding: 16px;\n    font-size: 15px;\n  }\n\n  .exhibit-list {\n    display: block;\n    padding: 16px;\n    font-size: 15px;\n  }\n\n  .tour-card {\n    display: block;\n    padding: 16px;\n    font-size: 15px;\n  }\n\n  .ticket-box {\n    display: block;\n    padding: 16px;\n    font-size: 15px;\n  }\n\n  .sidebar {\n    display: block;\n    padding: 16px;\n    font-size: 15px;\n  }\n\n  .hours {\n    display: block;\n    padding: 16px;\n    font-size: 15px;\n  }\n\n  .map {\n    display: block;\n    padding: 16px;\n    font-size: 15px;\n  }\n\n  .quote {\n    display: block;\n    padding: 16px;\n    font-size: 15px;\n  }\n\n  .newsletter {\n    display: block;\n    padding: 16px;\n    font-size: 15px;\n  }\n\n  .sponsors {\n    display: block;\n    padding: 16px;\n    font-size: 15px;\n  }\n\n  .footer {\n    display: block;\n    padding: 16px;\n    font-size: 15px;\n  }\n}\n\n@media (max-width: 600px) {\n  .masthead {\n    display: block;\n    padding: 12px;\n    font-size: 15px;\n  }\n\n  .nav {\n    display: block;\n    padding: 12px;\n    font-size: 15px;\n  }\n\n  .hero {\n    display: block;\n    padding: 12px;\n    font-size: 15px;\n  }\n\n  .intro {\n    display: block;\n    padding: 12px;\n    font-size: 15px;\n  }\n\n  .exhibit-card {\n    display: block;\n    padding: 12px;\n    font-size: 15px;\n  }\n\n  .exhibit-list {\n    display: block;\n    padding: 12px;\n    font-size: 15px;\n  }\n\n  .tour-card {\n    display: block;\n    padding: 12px;\n    font-size: 15px;\n  }\n\n  .ticket-box {\n    display: block;\n    padding: 12px;\n    font-size: 15px;\n  }\n\n  .sidebar {\n    display: block;\n    padding: 12px;\n    font-size: 15px;\n  }\n\n  .hours {\n    display: block;\n    padding: 12px;\n    font-size: 15px;\n  }\n\n  .map {\n    display: block;\n    padding: 12px;\n    font-size: 15px;\n  }\n\n  .quote {\n    display: block;\n    padding: 12px;\n    font-size: 15px;\n  }\n\n  .newsletter {\n    display: block;\n    padding: 12px;\n    font-size: 15px;\n  }\n\n  .sponsors {\n    display: block;\n    padding: 12px;\n    font-size: 15px;\n  }\n\n  .footer {\n    display: block;\n    padding: 12px;\n    font-size: 15px;\n  }\n}\n"
     },
     {
      "path": "index.html",
      "content": "<!doctype html>\n<title>Town museum</title>\n<link rel=\"stylesheet\" href=\"css/site.css\">\n<div class=\"tour-card\">Crypt tour, 2pm</div>\n<aside class=\"sidebar\">Become a friend</aside>\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-103.sh\""
 }
}
