{
 "task_id": "practice-81",
 "description": "A small fix-bug job (python).",
 "tags": [
  "fix-bug",
  "python",
  "practice"
 ],
 "initial_prompt": "my bird sightings from Chile land in the wrong spot on the map. -33 30 0 should be -33.5 but the export has -32.5. the Quito one looks off too",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-81.yaml\" 'geo/*.py' 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\neq([(p[\"lat\"], p[\"lon\"]) for p in json.loads(sh(\"python3 export.py\"))], [(62.4, 5.625), (-33.5, -70.25), (-0.25, -78.5)])\nfrom geo.angles import to_decimal\neq([to_decimal(x) for x in (\"0 30 0\", \"-0 0 36\", \"-10 0 0\")], [0.5, -0.01, -10])\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "export.py",
      "content": "import csv\nimport json\n\nfrom geo.points import to_point\n\nwith open(\"sightings.csv\") as f:\n    print(json.dumps([to_point(row) for row in csv.DictReader(f)], indent=1))\n"
     },
     {
      "path": "geo/points.py",
      "content": "from geo.angles import to_decimal\n\n\ndef to_point(row):\n    return {\"name\": row[\"bird\"], \"lat\": to_decimal(row[\"lat\"]), \"lon\": to_decimal(row[\"lon\"])}\n"
     },
     {
      "path": "geo/angles.py",
      "content": "def to_decimal(text):\n    \"\"\"Turn 'degrees minutes seconds' into decimal degrees. South and west start with '-'.\"\"\"\n    degrees, minutes, seconds = (float(part) for part in text.split())\n    return round(degrees + minutes / 60 + seconds / 3600, 4)\n"
     },
     {
      "path": "sightings.csv",
      "content": "bird,place,lat,lon\npuffin,Runde,62 24 0,5 37 30\ncondor,Santiago,-33 30 0,-70 15 0\nhillstar,Quito,-0 15 0,-78 30 0\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-81.sh\""
 }
}
