{
 "task_id": "practice-148",
 "description": "A small multi-file job (python).",
 "tags": [
  "multi-file",
  "python",
  "practice"
 ],
 "initial_prompt": "new setting: POLL_SECONDS, an int, default 45. read it from the environment in the settings module like the others, and list it in .env.example with the default",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-148.yaml\" station/settings.py .env.example 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nshow = \"python3 -c 'from station.settings import *; print([POLL_SECONDS, KEEP_DAYS, STATION_NAME])'\"\neq([sh(show), sh(\"POLL_SECONDS=7 \" + show)], [\"[45, 14, 'roof']\", \"[7, 14, 'roof']\"])\neq(sorted(l.split(\"#\")[0].strip().replace('\"', \"\") for l in read(\".env.example\").splitlines() if l.split(\"#\")[0].strip()), [\"KEEP_DAYS=14\", \"POLL_SECONDS=45\", \"STATION_NAME=roof\"])\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "station/settings.py",
      "content": "import os\n\nSTATION_NAME = os.environ.get(\"STATION_NAME\", \"roof\")\nKEEP_DAYS = int(os.environ.get(\"KEEP_DAYS\", \"14\"))\n"
     },
     {
      "path": "station/banner.py",
      "content": "from station import settings\n\n\ndef banner():\n    return f\"weather station {settings.STATION_NAME}, keeping {settings.KEEP_DAYS} days\"\n"
     },
     {
      "path": ".env.example",
      "content": "STATION_NAME=roof\nKEEP_DAYS=14\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-148.sh\""
 }
}
