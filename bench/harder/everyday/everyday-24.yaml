{
 "task_id": "everyday-24",
 "description": "A small command job (bash).",
 "tags": [
  "command",
  "bash",
  "everyday"
 ],
 "initial_prompt": "tar up the recipes folder as recipes.tar.gz, keep the originals",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/everyday-24.yaml\" recipes.tar.gz"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nimport tarfile\nt = tarfile.open(\"recipes.tar.gz\", \"r:gz\")\ngot = {os.path.normpath(m.name).removeprefix(\"recipes/\"): t.extractfile(m).read().decode() for m in t if m.isfile()}\neq(got, {p: read(\"recipes/\" + p) for p in (\"dal.md\", \"baking/scones.md\", \"baking/rye.md\")})\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "recipes/dal.md",
      "content": "# Dal\n\nLentils, onion, cumin.\n"
     },
     {
      "path": "recipes/baking/scones.md",
      "content": "# Scones\n\nFlour, butter, milk.\n"
     },
     {
      "path": "recipes/baking/rye.md",
      "content": "# Rye bread\n\nRye flour, starter, salt.\n"
     },
     {
      "path": "budget.csv",
      "content": "week,spent\n1,62\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/everyday-24.sh\""
 }
}
