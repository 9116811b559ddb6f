{
 "task_id": "practice-143",
 "description": "A small feature job (html).",
 "tags": [
  "feature",
  "html",
  "practice"
 ],
 "initial_prompt": "On the bakery site, add a Contact link at the end of the nav on the home page, pointing to contact.html. Same style as the other links.",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-143.yaml\" site/index.html 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nt = read(\"site/index.html\")\nlinks = re.findall(r\"<a\\b([^>]*)>\\s*(.*?)\\s*</a>\", re.search(r\"<nav>(.*?)</nav>\", t, re.S)[1], re.S)\neq([text for _, text in links], [\"Home\", \"Breads\", \"Contact\"])\nfor (attrs, _), page in zip(links, (\"index\", \"breads\", \"contact\")):\n    assert re.search(rf\"href=.(\\./)?{page}\\.html\", attrs) and re.search(r\"class=.tab\\b\", attrs), attrs\nassert \"<h1>Baked before sunrise</h1>\" in t and \"style.css\" in t\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "site/index.html",
      "content": "<!doctype html>\n<html lang=\"en\">\n<head>\n  <title>Crumb Bakery</title>\n  <link rel=\"stylesheet\" href=\"style.css\">\n</head>\n<body>\n  <nav>\n    <a class=\"tab\" href=\"index.html\">Home</a>\n    <a class=\"tab\" href=\"breads.html\">Breads</a>\n  </nav>\n  <h1>Baked before sunrise</h1>\n</body>\n</html>\n"
     },
     {
      "path": "site/breads.html",
      "content": "<!doctype html>\n<title>Breads</title>\n<p>Rye, spelt and sourdough.</p>\n"
     },
     {
      "path": "site/contact.html",
      "content": "<!doctype html>\n<title>Contact</title>\n<p>4 Mill Lane, open from 7.</p>\n"
     },
     {
      "path": "site/style.css",
      "content": ".tab { padding: 8px; color: #732; }\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-143.sh\""
 }
}
