{
 "task_id": "everyday-01",
 "description": "A small fix-bug job (python).",
 "tags": [
  "fix-bug",
  "python",
  "everyday"
 ],
 "initial_prompt": "tried to print the watering list and got this\n\nTraceback (most recent call last):\n  File \"today.py\", line 7, in <module>\n    if is_due(plant):\n  File \"garden/schedule.py\", line 7, in is_due\n    return plant[\"days_dry\"] >= interval(plant[\"kind\"])\nTypeError: '>=' not supported between instances of 'str' and 'int'",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/everyday-01.yaml\" 'garden/*.py' today.py 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\neq(sh(\"python3 today.py\"), \"Water today:\\n- Boston\\n- Basil\")\nwrite(\"plants.csv\", \"name,kind,days_dry\\nA,cactus,100\\nB,cactus,3\\n\")\neq(sh(\"python3 today.py\"), \"Water today:\\n- A\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "today.py",
      "content": "from garden.schedule import is_due\nfrom garden.store import load\n\nplants = load(\"plants.csv\")\nprint(\"Water today:\")\nfor plant in plants:\n    if is_due(plant):\n        print(\"-\", plant[\"name\"])\n"
     },
     {
      "path": "garden/schedule.py",
      "content": "from garden.kinds import interval\n\n\ndef is_due(plant):\n    \"\"\"A plant is due once it has been dry for its whole interval.\"\"\"\n\n    return plant[\"days_dry\"] >= interval(plant[\"kind\"])\n"
     },
     {
      "path": "garden/kinds.py",
      "content": "DAYS = {\"fern\": 3, \"cactus\": 21, \"herb\": 2}\n\n\ndef interval(kind):\n    return DAYS.get(kind, 7)\n"
     },
     {
      "path": "garden/store.py",
      "content": "import csv\n\n\ndef load(path):\n    with open(path, newline=\"\") as f:\n        return list(csv.DictReader(f))\n"
     },
     {
      "path": "plants.csv",
      "content": "name,kind,days_dry\nBoston,fern,10\nSpike,cactus,4\nBasil,herb,2\nMonty,monstera,6\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/everyday-01.sh\""
 }
}
