{
 "task_id": "practice-119",
 "description": "A small edit-data job (data).",
 "tags": [
  "edit-data",
  "data",
  "practice"
 ],
 "initial_prompt": "bring de.json in line with en.json: add missing keys with the english text as is (translator does the rest) and drop keys english no longer has",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-119.yaml\" locales/de.json"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\neq(json.loads(read(\"locales/de.json\")), {'nav': {'home': 'Start', 'trails': 'Wege', 'huts': 'Huts'}, 'trail': {'length': 'L\u00e4nge: {km} km', 'closed': 'Closed until {date}', 'level': {'easy': 'Leicht', 'hard': 'Hard'}}, 'footer': {'contact': 'Contact us'}})\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "locales/en.json",
      "content": "{\n  \"nav\": {\n    \"home\": \"Home\",\n    \"trails\": \"Trails\",\n    \"huts\": \"Huts\"\n  },\n  \"trail\": {\n    \"length\": \"Length: {km} km\",\n    \"closed\": \"Closed until {date}\",\n    \"level\": {\n      \"easy\": \"Easy\",\n      \"hard\": \"Hard\"\n    }\n  },\n  \"footer\": {\n    \"contact\": \"Contact us\"\n  }\n}\n"
     },
     {
      "path": "locales/de.json",
      "content": "{\n  \"nav\": {\n    \"home\": \"Start\",\n    \"trails\": \"Wege\",\n    \"forum\": \"Forum\"\n  },\n  \"trail\": {\n    \"length\": \"L\u00e4nge: {km} km\",\n    \"level\": {\n      \"easy\": \"Leicht\",\n      \"medium\": \"Mittel\"\n    }\n  }\n}\n"
     },
     {
      "path": "locales/fr.json",
      "content": "{\n  \"nav\": {\n    \"home\": \"Accueil\"\n  }\n}\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-119.sh\""
 }
}
