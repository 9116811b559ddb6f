{
 "task_id": "practice-166",
 "description": "A small edit-data job (json).",
 "tags": [
  "edit-data",
  "json",
  "practice"
 ],
 "initial_prompt": "turn the heating in the nursery up to 21",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-166.yaml\" config/rooms.json"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\neq(json.loads(read(\"config/rooms.json\")), {\"kitchen\": {\"target\": 19, \"sensor\": \"k1\"}, \"nursery\": {\"target\": 21, \"sensor\": \"n1\"}, \"study\": {\"target\": 18, \"sensor\": \"s1\"}})\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "config/rooms.json",
      "content": "{\n  \"kitchen\": { \"target\": 19, \"sensor\": \"k1\" },\n  \"nursery\": { \"target\": 19, \"sensor\": \"n1\" },\n  \"study\": { \"target\": 18, \"sensor\": \"s1\" }\n}\n"
     },
     {
      "path": "config/schedule.json",
      "content": "{ \"on\": \"06:30\", \"off\": \"22:00\" }\n"
     },
     {
      "path": "README.md",
      "content": "# thermostat\n\nTarget temperatures are set for each room under `config/`.\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-166.sh\""
 }
}
