{
 "task_id": "practice-43",
 "description": "A small fix-bug job (javascript).",
 "tags": [
  "fix-bug",
  "javascript",
  "practice"
 ],
 "initial_prompt": "npm test is red since the async refactor. dont touch the test",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-43.yaml\" 'lib/*.js'"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\nfrom unittest import TestCase\nraises = TestCase().assertRaises\nscratch = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", scratch.name + \"/project\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p).read()\ndef write(p, text):\n    with open(p, \"w\") as f: f.write(text)\ndef sh(c, stdin=\"\"): return subprocess.run([\"bash\", \"-c\", c], input=stdin, capture_output=True, text=True, timeout=30)\ndef out(c, stdin=\"\"):\n    r = sh(c, stdin)\n    assert r.returncode == 0, r\n    return r.stdout.strip()\ndef js(code): out(\"node -\", \"const assert = require('assert'), eq = assert.deepStrictEqual;\" + code)\ndef same(got, want): assert got == want, (got, want)\njs(\"\"\"const {quote} = require('./lib/quote'); (async () => {\neq(await quote([]), 99);\neq(await quote([{kg: 3, zone: 'national'}, {kg: 0.1, zone: 'local'}, {kg: 2, zone: 'world'}]), 2129);\nawait assert.rejects(quote([{kg: 1, zone: 'moon'}])); })()\"\"\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "package.json",
      "content": "{\n  \"name\": \"parcel-quotes\",\n  \"private\": true,\n  \"scripts\": { \"test\": \"node test/quote.test.js\" }\n}\n"
     },
     {
      "path": "lib/rates.js",
      "content": "const PER_KG = { local: 120, national: 210, world: 640 };\n\nasync function rateFor(zone) {\n  await new Promise((done) => setTimeout(done, 2));\n  if (!(zone in PER_KG)) throw new Error(`unknown zone ${zone}`);\n  return PER_KG[zone];\n}\n\nmodule.exports = { rateFor };\n"
     },
     {
      "path": "lib/quote.js",
      "content": "const { rateFor } = require('./rates');\n\nconst HANDLING = 99;\n\nasync function quote(parcels) {\n  let total = HANDLING;\n  parcels.forEach(async (parcel) => {\n    total += Math.ceil(parcel.kg) * (await rateFor(parcel.zone));\n  });\n  return total;\n}\n\nmodule.exports = { quote };\n"
     },
     {
      "path": "test/quote.test.js",
      "content": "const assert = require('assert');\nconst { quote } = require('../lib/quote');\n\n(async () => {\n  assert.strictEqual(await quote([{ kg: 1.2, zone: 'local' }, { kg: 1, zone: 'world' }]), 979);\n  console.log('ok');\n})();\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-43.sh\""
 }
}
