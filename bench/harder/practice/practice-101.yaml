{
 "task_id": "practice-101",
 "description": "A small multi-file job (javascript).",
 "tags": [
  "multi-file",
  "javascript",
  "practice"
 ],
 "initial_prompt": "convert this little tuner project from require to ES modules. keep the .js file names and the export names, `node cli.js 445` should still work",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-101.yaml\" package.json cli.js 'lib/*.js' 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\np = json.loads(read(\"package.json\"))\neq((p[\"type\"], p[\"version\"], p[\"scripts\"][\"start\"]), (\"module\", \"1.2.0\", \"node cli.js\"))\neq(sh(\"node cli.js 445\"), \"A4 +20\")\nwrite(\"h.mjs\", \"import {NAMES, noteName} from './lib/notes.js'; import {nearest} from './lib/pitch.js'; console.log(NAMES.length, noteName(60), nearest(220).note);\")\neq(sh(\"node h.mjs\"), \"12 C4 A3\")\nEOF"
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
      "content": "{\n  \"name\": \"tuner\",\n  \"version\": \"1.2.0\",\n  \"scripts\": { \"start\": \"node cli.js\" }\n}\n"
     },
     {
      "path": "cli.js",
      "content": "const { nearest } = require('./lib/pitch');\n\nconst { note, cents } = nearest(Number(process.argv[2]));\nconsole.log(`${note} ${cents >= 0 ? '+' : ''}${cents}`);\n"
     },
     {
      "path": "lib/pitch.js",
      "content": "const { noteName } = require('./notes');\n\nfunction nearest(hertz) {\n  const exact = 69 + 12 * Math.log2(hertz / 440);\n  const midi = Math.round(exact);\n  return { note: noteName(midi), cents: Math.round((exact - midi) * 100) };\n}\n\nmodule.exports = { nearest };\n"
     },
     {
      "path": "lib/notes.js",
      "content": "const NAMES = ['C', 'C#', 'D', 'D#', 'E', 'F', 'F#', 'G', 'G#', 'A', 'A#', 'B'];\n\nexports.NAMES = NAMES;\nexports.noteName = (midi) => NAMES[midi % 12] + (Math.floor(midi / 12) - 1);\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-101.sh\""
 }
}
