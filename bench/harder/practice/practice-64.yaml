{
 "task_id": "practice-64",
 "description": "A small long-file job (css).",
 "tags": [
  "long-file",
  "css",
  "practice"
 ],
 "initial_prompt": "on phones the list of breads is squashed into 2 columns, make it a single column there. tablet + desktop are fine, and so are the photos",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-64.yaml\" assets/site.css"
  },
  {
   "type": "run_command",
   "description": "The rest of the file survived",
   "command": "python3 \"$TASK_DIR/../check.py\" kept \"$TASK_DIR/practice-64.yaml\" assets/site.css 145-149"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\nfrom unittest import TestCase\nraises = TestCase().assertRaises\nscratch = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", scratch.name + \"/project\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p).read()\ndef write(p, text):\n    with open(p, \"w\") as f: f.write(text)\ndef sh(c, stdin=\"\"): return subprocess.run([\"bash\", \"-c\", c], input=stdin, capture_output=True, text=True, timeout=30)\ndef out(c, stdin=\"\"):\n    r = sh(c, stdin)\n    assert r.returncode == 0, r\n    return r.stdout.strip()\ndef js(code): out(\"node -\", \"const assert = require('assert'), eq = assert.deepStrictEqual;\" + code)\ndef same(got, want): assert got == want, (got, want)\nphone = read(\"assets/site.css\").split(\"(max-width: 500px)\")[1].split(\"@media\")[0]\nrule = re.sub(r\"/\\*.*?\\*/|\\s\", \"\", \"\".join(re.findall(r\"\\.shelf\\s*\\{(.*?)\\}\", phone, re.S)))\nprops = dict(d.split(\":\") for d in rule.split(\";\") if d)\nassert props.get(\"grid-template-columns\") in (\"1fr\", \"repeat(1,1fr)\", \"100%\", \"minmax(0,1fr)\", \"none\", \"auto\") or props.get(\"flex-direction\") == \"column\", props\nsame(props[\"gap\"], \"8px\")\nEOF"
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
      "content": "<!doctype html>\n<title>Crumb Bakery</title>\n<link rel=\"stylesheet\" href=\"assets/site.css\">\n<section class=\"gallery\"><img src=\"oven.jpg\" alt=\"Our oven\"></section>\n<h2>Our breads</h2>\n<section class=\"shelf\">\n  <article class=\"loaf\">Rye <span class=\"price\">4.20</span></article>\n  <article class=\"loaf\">Spelt <span class=\"price\">4.80</span></article>\n</section>\n"
     },
     {
      "path": "assets/site.css",
      "content": ":root {\n  --crust: #8a4b16;\n  --cream: #fff8ec;\n  --jam: #b3243b;\n  --ink: #2b2118;\n}\n\nbody {\n  margin: 0;\n  font-family: Georgia, serif;\n  background: var(--cream);\n  color: var(--ink);\n}\n\nh1, h2 {\n  line-height: 1.2;\n  color: var(--crust);\n}\n\na {\n  color: var(--jam);\n  text-decoration: none;\n}\n\na:hover {\n  text-decoration: underline;\n}\n\n.masthead {\n  display: flex;\n  justify-content: space-between;\n  padding: 16px 32px;\n}\n\n.masthead img {\n  height: 48px;\n}\n\n.nav {\n  display: flex;\n  gap: 24px;\n  list-style: none;\n}\n\n.hero {\n  min-height: 320px;\n  padding: 64px 32px;\n  text-align: center;\n}\n\n.gallery {\n  display: grid;\n  grid-template-columns: repeat(3, 1fr);\n  gap: 16px;\n}\n\n.gallery img {\n  width: 100%;\n  object-fit: cover;\n}\n\n.shelf {\n  display: grid;\n  grid-template-columns: repeat(3, 1fr);\n  gap: 16px;\n}\n\n.loaf {\n  padding: 16px;\n  border: 1px solid #e5d5bb;\n  border-radius: 8px;\n}\n\n.loaf .price {\n  font-weight: bold;\n  float: right;\n}\n\n.loaf.gone {\n  opacity: 0.5;\n}\n\n.badge {\n  padding: 2px 8px;\n  background: var(--jam);\n  color: white;\n}\n\n.button {\n  padding: 10px 20px;\n  border: 0;\n  background: var(--crust);\n  color: white;\n}\n\n.button:disabled {\n  cursor: not-allowed;\n  background: #aaa;\n}\n\n.hours td {\n  padding: 4px 12px;\n  border-bottom: 1px dotted var(--crust);\n}\n\n.allergens {\n  font-size: 0.85rem;\n  font-style: italic;\n}\n\n.footer {\n  padding: 32px;\n  background: var(--ink);\n  color: var(--cream);\n}\n\n@media (max-width: 900px) {\n\n  .hero {\n    min-height: 240px;\n  }\n\n  .gallery {\n    grid-template-columns: repeat(2, 1fr);\n  }\n\n  .shelf {\n    grid-template-columns: repeat(2, 1fr);\n    gap: 12px;\n  }\n\n}\n\n@media (max-width: 500px) {\n\n  .nav {\n    flex-direction: column;\n    gap: 8px;\n  }\n\n  .gallery {\n    grid-template-columns: repeat(2, 1fr);\n  }\n\n  .shelf {\n    grid-template-columns: repeat(2, 1fr);\n    gap: 8px;\n  }\n\n  .footer {\n    padding: 16px;\n  }\n\n}\n\n@media print {\n\n  .nav, .button {\n    display: none;\n  }\n\n  .shelf {\n    display: block;\n  }\n\n}\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-64.sh\""
 }
}
