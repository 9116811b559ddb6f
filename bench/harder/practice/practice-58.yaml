{
 "task_id": "practice-58",
 "description": "A small multi-file job (javascript).",
 "tags": [
  "multi-file",
  "javascript",
  "practice"
 ],
 "initial_prompt": "change book(room, guest, nights, breakfast) to take one object { room, guest, nights, breakfast } and update the callers. breakfast still defaults to false",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-58.yaml\" src/booking.js src/desk.js src/agency/import.js 'test*' '*.test.js'"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\nfrom unittest import TestCase\nraises = TestCase().assertRaises\nscratch = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", scratch.name + \"/project\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p).read()\ndef write(p, text):\n    with open(p, \"w\") as f: f.write(text)\ndef sh(c, stdin=\"\"): return subprocess.run([\"bash\", \"-c\", c], input=stdin, capture_output=True, text=True, timeout=30)\ndef out(c, stdin=\"\"):\n    r = sh(c, stdin)\n    assert r.returncode == 0, r\n    return r.stdout.strip()\ndef js(code): out(\"node -\", \"const assert = require('assert'), eq = assert.deepStrictEqual;\" + code)\ndef same(got, want): assert got == want, (got, want)\njs(\"\"\"const {book} = require('./src/booking'), d = require('./src/desk');\neq(book({room: 'double', guest: 'A', nights: 2}), {room: 'double', guest: 'A', breakfast: false, price: 180});\neq(d.walkIn('B'), {room: 'single', guest: 'B', breakfast: false, price: 60}); eq(d.weekend('C').price, 204);\neq(require('./src/agency/import').importLine('O;double;3;B'), {room: 'double', guest: 'O', breakfast: true, price: 306});\"\"\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "src/booking.js",
      "content": "const NIGHTLY = { single: 60, double: 90 };\n\nfunction book(room, guest, nights, breakfast = false) {\n  return { room, guest, breakfast, price: nights * (NIGHTLY[room] + (breakfast ? 12 : 0)) };\n}\n\nmodule.exports = { book };\n"
     },
     {
      "path": "src/desk.js",
      "content": "const { book } = require('./booking');\n\nexports.walkIn = (name) => book('single', name, 1);\nexports.weekend = (name) => book('double', name, 2, true);\n"
     },
     {
      "path": "src/agency/import.js",
      "content": "const { book: reserve } = require('../booking');\n\n// Lines look like \"Okafor;double;3;B\".\nexports.importLine = (line) => {\n  const [surname, kind, count, extras] = line.split(';');\n  return reserve(kind, surname, Number(count), extras === 'B');\n};\n"
     },
     {
      "path": "src/guestbook.js",
      "content": "const book = [];\n\nexports.sign = (guest, message) => book.push(`${guest}: ${message}`);\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-58.sh\""
 }
}
