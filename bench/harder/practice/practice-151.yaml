{
 "task_id": "practice-151",
 "description": "A small multi-file job (html).",
 "tags": [
  "multi-file",
  "html",
  "practice"
 ],
 "initial_prompt": "the css class redbox isnt red anymore. call it notice instead, in the stylesheet and the pages",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-151.yaml\" css/pool.css index.html lessons.html 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nfor p, want in ((\"css/pool.css\", [\".notice { border: 2px solid teal; padding: 1em; }\", \".times {\", \"body {\"]), (\"index.html\", ['<p class=\"notice\">The sauna is closed this week.</p>', \"Town Pool\"]), (\"lessons.html\", ['<div class=\"notice\">Beginners is full.</div>', \"<h1>Lessons\"])):\n    t = \" \".join(read(p).split())\n    assert \"redbox\" not in t and all(w in t for w in want), p\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "css/pool.css",
      "content": "body { font-family: sans-serif; }\n.redbox { border: 2px solid teal; padding: 1em; }\n.times { width: 100%; }\n"
     },
     {
      "path": "index.html",
      "content": "<link rel=\"stylesheet\" href=\"css/pool.css\">\n<h1>Town Pool</h1>\n<p class=\"redbox\">The sauna is closed this week.</p>\n"
     },
     {
      "path": "lessons.html",
      "content": "<link rel=\"stylesheet\" href=\"css/pool.css\">\n<h1>Lessons</h1>\n<div class=\"redbox\">Beginners is full.</div>\n"
     },
     {
      "path": "hours.html",
      "content": "<link rel=\"stylesheet\" href=\"css/pool.css\">\n<table class=\"times\"><tr><td>Daily</td><td>7 to 21</td></tr></table>\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-151.sh\""
 }
}
