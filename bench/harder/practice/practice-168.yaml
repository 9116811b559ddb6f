{
 "task_id": "practice-168",
 "description": "A small edit-data job (csv).",
 "tags": [
  "edit-data",
  "csv",
  "practice"
 ],
 "initial_prompt": "Priya Nair just took allotment plot 14, she hasn't paid yet. add her to the holders list",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-168.yaml\" records/holders.csv"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nrows = [l.strip() for l in read(\"records/holders.csv\").splitlines() if l.strip()]\nrows = list(csv.reader(rows))\neq(rows[0], [\"plot\", \"name\", \"paid\"])\neq(sorted(\",\".join(r) for r in rows[1:]), [\"11,Sam Idowu,yes\", \"14,Priya Nair,no\", \"3,Owen Pratt,yes\", \"8,Greta Lind,no\"])\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "records/holders.csv",
      "content": "plot,name,paid\n3,Owen Pratt,yes\n8,Greta Lind,no\n11,Sam Idowu,yes\n"
     },
     {
      "path": "records/water.csv",
      "content": "month,litres\nMay,4200\nJune,6100\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-168.sh\""
 }
}
