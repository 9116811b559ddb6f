{
 "task_id": "everyday-30",
 "description": "A small edit-data job (data).",
 "tags": [
  "edit-data",
  "data",
  "everyday"
 ],
 "initial_prompt": "we're selling Lemonade from tomorrow, 3.25, its vegan. add it to the drinks on the menu",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/everyday-30.yaml\" site/menu.json"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\ntidy = lambda m: {k: sorted(v, key=lambda x: x[\"name\"]) for k, v in m.items()}\neq(tidy(json.loads(read(\"site/menu.json\"))), tidy({'mains': [{'name': 'Falafel wrap', 'price': 7.5, 'vegan': True}, {'name': 'Halloumi bowl', 'price': 9, 'vegan': False}], 'drinks': [{'name': 'Mint tea', 'price': 2.5, 'vegan': True}, {'name': 'Ayran', 'price': 3, 'vegan': False}, {'name': 'Lemonade', 'price': 3.25, 'vegan': True}], 'sweets': [{'name': 'Baklava', 'price': 3.5, 'vegan': False}]}))\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "site/menu.json",
      "content": "{\n  \"mains\": [\n    {\"name\": \"Falafel wrap\", \"price\": 7.5, \"vegan\": true},\n    {\"name\": \"Halloumi bowl\", \"price\": 9, \"vegan\": false}\n  ],\n  \"drinks\": [\n    {\"name\": \"Mint tea\", \"price\": 2.5, \"vegan\": true},\n    {\"name\": \"Ayran\", \"price\": 3, \"vegan\": false}\n  ],\n  \"sweets\": [\n    {\"name\": \"Baklava\", \"price\": 3.5, \"vegan\": false}\n  ]\n}\n"
     },
     {
      "path": "site/hours.json",
      "content": "{\"open\": \"11:30\", \"close\": \"20:00\"}\n"
     },
     {
      "path": "README.md",
      "content": "# Food truck site\n\nThe page is built from the files in `site/`.\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/everyday-30.sh\""
 }
}
