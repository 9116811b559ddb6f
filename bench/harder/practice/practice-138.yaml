{
 "task_id": "practice-138",
 "description": "A small feature job (python).",
 "tags": [
  "feature",
  "python",
  "practice"
 ],
 "initial_prompt": "I'd like a --reverse flag on the surname lister so that it prints Z to A. Without the flag nothing changes.",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-138.yaml\" surnames.py 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\neq(sh(\"python3 surnames.py\").split(), [\"Adler\", \"Marsh\", \"Zeller\"])\neq(sh(\"python3 surnames.py --reverse --file people.csv\").split(), [\"Zeller\", \"Marsh\", \"Adler\"])\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "surnames.py",
      "content": "import argparse\n\nfrom tree import load_people\n\nparser = argparse.ArgumentParser(description=\"List the surnames in the family tree\")\nparser.add_argument(\"--file\", default=\"people.csv\")\nargs = parser.parse_args()\n\nnames = sorted({person[\"surname\"] for person in load_people(args.file)})\nfor name in names:\n    print(name)\n"
     },
     {
      "path": "tree.py",
      "content": "import csv\n\n\ndef load_people(path):\n    with open(path, newline=\"\") as f:\n        return list(csv.DictReader(f))\n"
     },
     {
      "path": "people.csv",
      "content": "given,surname,born\nEdith,Marsh,1901\nKarl,Adler,1898\nRosa,Zeller,1925\nHugh,Marsh,1930\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-138.sh\""
 }
}
