{
 "task_id": "practice-55",
 "description": "A small feature job (html).",
 "tags": [
  "feature",
  "html",
  "practice"
 ],
 "initial_prompt": "on the adoption form add a phone field after email, same pattern as the other fields. name/id phone, type tel, label \"Phone\". its optional",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-55.yaml\" site/apply.html"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\nfrom unittest import TestCase\nraises = TestCase().assertRaises\nscratch = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", scratch.name + \"/project\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p).read()\ndef write(p, text):\n    with open(p, \"w\") as f: f.write(text)\ndef sh(c, stdin=\"\"): return subprocess.run([\"bash\", \"-c\", c], input=stdin, capture_output=True, text=True, timeout=30)\ndef out(c, stdin=\"\"):\n    r = sh(c, stdin)\n    assert r.returncode == 0, r\n    return r.stdout.strip()\ndef js(code): out(\"node -\", \"const assert = require('assert'), eq = assert.deepStrictEqual;\" + code)\ndef same(got, want): assert got == want, (got, want)\nfrom html.parser import HTMLParser\ndef parse(text):\n    seen = []\n    class P(HTMLParser):\n        def handle_starttag(self, t, a): seen.append((t, {k: v for k, v in a if k not in (\"placeholder\", \"autocomplete\")}))\n        def handle_startendtag(self, t, a): self.handle_starttag(t, a)\n        def handle_endtag(self, t): seen.append(\"/\" + t)\n        def handle_data(self, d):\n            if d.strip(): seen.append(d.strip().replace(\" (optional)\", \"\"))\n    P().feed(text)\n    return seen\nold = '<!doctype html>\\n<html lang=\"en\">\\n<head><title>Adopt a greyhound</title><link rel=\"stylesheet\" href=\"form.css\"></head>\\n<body>\\n  <form action=\"/apply\" method=\"post\">\\n    <div class=\"field\">\\n      <label for=\"fullname\">Full name</label>\\n      <input id=\"fullname\" name=\"fullname\" type=\"text\" required>\\n    </div>\\n    <div class=\"field\">\\n      <label for=\"email\">Email</label>\\n      <input id=\"email\" name=\"email\" type=\"email\" required>\\n    </div>\\n    <div class=\"field\">\\n      <label for=\"fence\">Fence height (cm)</label>\\n      <input id=\"fence\" name=\"fence\" type=\"number\" required>\\n    </div>\\n    <button>Apply</button>\\n  </form>\\n</body>\\n</html>\\n'\nat = '<label for=\"fence\">'\nsame(parse(read(\"site/apply.html\")), parse(old.replace(at, '<label for=\"phone\">Phone</label><input id=\"phone\" name=\"phone\" type=\"tel\"></div><div class=\"field\">' + at)))\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "site/apply.html",
      "content": "<!doctype html>\n<html lang=\"en\">\n<head><title>Adopt a greyhound</title><link rel=\"stylesheet\" href=\"form.css\"></head>\n<body>\n  <form action=\"/apply\" method=\"post\">\n    <div class=\"field\">\n      <label for=\"fullname\">Full name</label>\n      <input id=\"fullname\" name=\"fullname\" type=\"text\" required>\n    </div>\n    <div class=\"field\">\n      <label for=\"email\">Email</label>\n      <input id=\"email\" name=\"email\" type=\"email\" required>\n    </div>\n    <div class=\"field\">\n      <label for=\"fence\">Fence height (cm)</label>\n      <input id=\"fence\" name=\"fence\" type=\"number\" required>\n    </div>\n    <button>Apply</button>\n  </form>\n</body>\n</html>\n"
     },
     {
      "path": "site/index.html",
      "content": "<!doctype html>\n<title>Greyhound rescue</title>\n<form action=\"/newsletter\" method=\"post\">\n  <div class=\"field\">\n    <label for=\"email\">Email</label>\n    <input id=\"email\" name=\"email\" type=\"email\" required>\n  </div>\n  <button>Get our newsletter</button>\n</form>\n"
     },
     {
      "path": "site/form.css",
      "content": ".field { display: grid; gap: 4px; margin-bottom: 12px; }\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-55.sh\""
 }
}
