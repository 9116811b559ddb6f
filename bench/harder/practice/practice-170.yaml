{
 "task_id": "practice-170",
 "description": "A small edit-data job (markdown).",
 "tags": [
  "edit-data",
  "markdown",
  "practice"
 ],
 "initial_prompt": "van's booked and the boxes are ordered, tick both off the checklist",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-170.yaml\" notes/checklist.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\neq(read(\"notes/checklist.md\").replace(\"[X]\", \"[x]\").split(), '# Moving house\\n\\n## Before\\n\\n- [x] Give notice\\n- [x] Order boxes\\n- [x] Book the van\\n- [ ] Redirect the post\\n\\n## On the day\\n\\n- [ ] Read the meters\\n- [ ] Hand back the keys\\n'.split())\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "notes/checklist.md",
      "content": "# Moving house\n\n## Before\n\n- [x] Give notice\n- [ ] Order boxes\n- [ ] Book the van\n- [ ] Redirect the post\n\n## On the day\n\n- [ ] Read the meters\n- [ ] Hand back the keys\n"
     },
     {
      "path": "notes/budget.md",
      "content": "# Budget\n\n| What | Cost |\n|---|---|\n| Van | 140 |\n| Boxes | 35 |\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-170.sh\""
 }
}
