{
 "task_id": "practice-80",
 "description": "A small edit-data job (json).",
 "tags": [
  "edit-data",
  "json",
  "practice"
 ],
 "initial_prompt": "we're closing the Egypt room. take it out of the museum tour, and whatever led into it should lead to wherever it led",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-80.yaml\" content/tour.json"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\nfrom unittest import TestCase\nraises = TestCase().assertRaises\nscratch = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", scratch.name + \"/project\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p).read()\ndef write(p, text):\n    with open(p, \"w\") as f: f.write(text)\ndef sh(c, stdin=\"\"): return subprocess.run([\"bash\", \"-c\", c], input=stdin, capture_output=True, text=True, timeout=30)\ndef out(c, stdin=\"\"):\n    r = sh(c, stdin)\n    assert r.returncode == 0, r\n    return r.stdout.strip()\ndef js(code): out(\"node -\", \"const assert = require('assert'), eq = assert.deepStrictEqual;\" + code)\ndef same(got, want): assert got == want, (got, want)\nwant = json.loads('{\\n  \"start\": \"foyer\",\\n  \"stops\": {\\n    \"foyer\": { \"title\": \"Welcome\", \"next\": \"fossils\", \"stepFreeNext\": \"egypt\" },\\n    \"fossils\": { \"title\": \"Fossil Hall\", \"next\": \"egypt\", \"stepFreeNext\": \"egypt\" },\\n    \"egypt\": { \"title\": \"Ancient Egypt\", \"next\": \"coins\", \"stepFreeNext\": \"textiles\" },\\n    \"coins\": { \"title\": \"Coins from Rome to Egypt\", \"next\": \"textiles\", \"stepFreeNext\": \"textiles\" },\\n    \"textiles\": { \"title\": \"Textiles\", \"next\": null, \"stepFreeNext\": null }\\n  }\\n}\\n')\ns = want[\"stops\"]; del s[\"egypt\"]\ns[\"foyer\"][\"stepFreeNext\"] = s[\"fossils\"][\"stepFreeNext\"] = \"textiles\"; s[\"fossils\"][\"next\"] = \"coins\"\nsame(json.loads(read(\"content/tour.json\")), want)\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "content/tour.json",
      "content": "{\n  \"start\": \"foyer\",\n  \"stops\": {\n    \"foyer\": { \"title\": \"Welcome\", \"next\": \"fossils\", \"stepFreeNext\": \"egypt\" },\n    \"fossils\": { \"title\": \"Fossil Hall\", \"next\": \"egypt\", \"stepFreeNext\": \"egypt\" },\n    \"egypt\": { \"title\": \"Ancient Egypt\", \"next\": \"coins\", \"stepFreeNext\": \"textiles\" },\n    \"coins\": { \"title\": \"Coins from Rome to Egypt\", \"next\": \"textiles\", \"stepFreeNext\": \"textiles\" },\n    \"textiles\": { \"title\": \"Textiles\", \"next\": null, \"stepFreeNext\": null }\n  }\n}\n"
     },
     {
      "path": "guide.js",
      "content": "const tour = require('./content/tour.json');\n\nconst link = process.argv.includes('--step-free') ? 'stepFreeNext' : 'next';\nfor (let id = tour.start; id; id = tour.stops[id][link]) console.log(tour.stops[id].title);\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-80.sh\""
 }
}
