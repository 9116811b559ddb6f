{
 "task_id": "practice-169",
 "description": "A small edit-data job (yaml).",
 "tags": [
  "edit-data",
  "yaml",
  "practice"
 ],
 "initial_prompt": "felix can't do sundays any more, take him off that day (he's still doing saturday)",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-169.yaml\" shelter/rota.yaml"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\neq([l.rstrip() for l in read(\"shelter/rota.yaml\").splitlines() if l.strip() and not l.strip().startswith(\"#\")], ['saturday:', '  start: \"09:00\"', '  volunteers:', '    - Hana', '    - Felix', '    - Rob', 'sunday:', '  start: \"10:00\"', '  volunteers:', '    - Tess'])\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "shelter/rota.yaml",
      "content": "saturday:\n  start: \"09:00\"\n  volunteers:\n    - Hana\n    - Felix\n    - Rob\nsunday:\n  start: \"10:00\"\n  volunteers:\n    - Felix\n    - Tess\n"
     },
     {
      "path": "shelter/dogs.yaml",
      "content": "- name: Biscuit\n  walks: 2\n- name: Moss\n  walks: 3\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-169.sh\""
 }
}
