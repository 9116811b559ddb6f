{
 "task_id": "practice-158",
 "description": "A small command job (javascript).",
 "tags": [
  "command",
  "javascript",
  "practice"
 ],
 "initial_prompt": "i added a word to the glossary, run whichever npm script rebuilds the index",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-158.yaml\" INDEX.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\neq(read(\"INDEX.md\"), \"- boom\\n- cleat\\n- tack\\n\")\nEOF"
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
      "content": "{\n  \"name\": \"sailing-glossary\",\n  \"scripts\": {\n    \"count\": \"node tools/count.js\",\n    \"make-index\": \"node tools/index.js\"\n  }\n}\n"
     },
     {
      "path": "tools/count.js",
      "content": "console.log(Object.keys(require('../glossary.json')).length);\n"
     },
     {
      "path": "tools/index.js",
      "content": "const fs = require('fs');\n\nconst words = Object.keys(require('../glossary.json')).sort();\nfs.writeFileSync('INDEX.md', words.map((word) => `- ${word}\\n`).join(''));\n"
     },
     {
      "path": "glossary.json",
      "content": "{\n  \"tack\": \"turn the bow through the wind\",\n  \"boom\": \"the spar under the mainsail\",\n  \"cleat\": \"a fitting to tie a rope to\"\n}\n"
     },
     {
      "path": "INDEX.md",
      "content": "- boom\n- tack\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-158.sh\""
 }
}
