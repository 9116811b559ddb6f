{
 "task_id": "everyday-06",
 "description": "A small fix-bug job (javascript).",
 "tags": [
  "fix-bug",
  "javascript",
  "everyday"
 ],
 "initial_prompt": "date on the parcel labels is a month behind\n\ngot:    Shipped 14/2/2024\nwanted: Shipped 14/3/2024",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/everyday-06.yaml\" 'lib/*.js' 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\neq(sh(\"node print.js\"), \"To M. Duarte\\n1.25 kg\\nShipped 14/3/2024\")\njs(\"\"\"const {label} = require('./lib/label');\neq(['2023-12-31', '2025-01-02'].map(d => label({to: 'x', grams: 1, shipped: new Date(d + 'T12:00:00Z')}).split('Shipped ')[1]), ['31/12/2023', '2/1/2025']);\"\"\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "print.js",
      "content": "const { label } = require('./lib/label');\n\nconsole.log(label({ to: 'M. Duarte', grams: 1250, shipped: new Date('2024-03-14T12:00:00Z') }));\n"
     },
     {
      "path": "lib/label.js",
      "content": "const { day, kilos } = require('./format');\n\nfunction label(parcel) {\n  return [`To ${parcel.to}`, kilos(parcel.grams), `Shipped ${day(parcel.shipped)}`].join('\\n');\n}\n\nmodule.exports = { label };\n"
     },
     {
      "path": "lib/format.js",
      "content": "function kilos(grams) {\n  return `${(grams / 1000).toFixed(2)} kg`;\n}\n\nfunction day(date) {\n  return [date.getUTCDate(), date.getUTCMonth(), date.getUTCFullYear()].join('/');\n}\n\nmodule.exports = { day, kilos };\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/everyday-06.sh\""
 }
}
