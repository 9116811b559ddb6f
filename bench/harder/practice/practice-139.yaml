{
 "task_id": "practice-139",
 "description": "A small feature job (javascript).",
 "tags": [
  "feature",
  "javascript",
  "practice"
 ],
 "initial_prompt": "plant search shoud ignore upper/lower case. typing FERN or fern both need to find Boston Fern",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-139.yaml\" shop/catalog.js 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\njs(\"\"\"const c = require('./shop/catalog'); for (const q of ['FERN', 'fern', 'Fern']) eq(c.search(q), ['Boston Fern', 'Asparagus fern']); eq(c.search('oak'), []); eq(c.under(10), ['Asparagus fern']);\"\"\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "shop/plants.json",
      "content": "[\n  {\"name\": \"Boston Fern\", \"price\": 14},\n  {\"name\": \"Snake Plant\", \"price\": 19},\n  {\"name\": \"Asparagus fern\", \"price\": 9}\n]\n"
     },
     {
      "path": "shop/catalog.js",
      "content": "const plants = require('./plants.json');\n\nfunction under(price) {\n  return plants.filter((plant) => plant.price < price).map((plant) => plant.name);\n}\n\nfunction search(text) {\n  return plants.filter((plant) => plant.name.includes(text)).map((plant) => plant.name);\n}\n\nmodule.exports = { under, search };\n"
     },
     {
      "path": "cli.js",
      "content": "const { search } = require('./shop/catalog');\n\nconsole.log(search(process.argv[2] || '').join('\\n'));\n"
     },
     {
      "path": "catalog.test.js",
      "content": "const assert = require('assert');\nconst { search } = require('./shop/catalog');\n\nassert.deepStrictEqual(search('Snake'), ['Snake Plant']);\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-139.sh\""
 }
}
