{
 "task_id": "everyday-29",
 "description": "A small edit-data job (config).",
 "tags": [
  "edit-data",
  "config",
  "everyday"
 ],
 "initial_prompt": "baby's cold at night, bump the nursery night temp to 19",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/everyday-29.yaml\" etc/heating.ini"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nimport configparser\ndef parse(text):\n    c = configparser.ConfigParser(); c.read_string(text)\n    return {s: {k: float(v) for k, v in c[s].items()} for s in c.sections()}\nwant = parse('[living_room]\\nday = 21\\nnight = 17\\n\\n[bedroom]\\nday = 19\\nnight = 17\\n\\n[nursery]\\nday = 21\\nnight = 17\\n\\n[hallway]\\nday = 18\\nnight = 15\\n'); want[\"nursery\"][\"night\"] = 19\neq(parse(read(\"etc/heating.ini\")), want)\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "etc/heating.ini",
      "content": "[living_room]\nday = 21\nnight = 17\n\n[bedroom]\nday = 19\nnight = 17\n\n[nursery]\nday = 21\nnight = 17\n\n[hallway]\nday = 18\nnight = 15\n"
     },
     {
      "path": "etc/lights.ini",
      "content": "[porch]\non = 18:30\noff = 23:00\n\n[hallway]\non = 19:00\noff = 22:30\n"
     },
     {
      "path": "README.md",
      "content": "# Home automation\n\nSettings are in `etc/`. Temperatures are in Celsius.\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/everyday-29.sh\""
 }
}
