{
 "task_id": "practice-68",
 "description": "A small command job (bash).",
 "tags": [
  "command",
  "bash",
  "practice"
 ],
 "initial_prompt": "make handin.tar.gz of the thesis folder, but without the .aux/.log junk and without the private subfolder",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-68.yaml\" handin.tar.gz"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\nfrom unittest import TestCase\nraises = TestCase().assertRaises\nscratch = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", scratch.name + \"/project\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p).read()\ndef write(p, text):\n    with open(p, \"w\") as f: f.write(text)\ndef sh(c, stdin=\"\"): return subprocess.run([\"bash\", \"-c\", c], input=stdin, capture_output=True, text=True, timeout=30)\ndef out(c, stdin=\"\"):\n    r = sh(c, stdin)\n    assert r.returncode == 0, r\n    return r.stdout.strip()\ndef js(code): out(\"node -\", \"const assert = require('assert'), eq = assert.deepStrictEqual;\" + code)\ndef same(got, want): assert got == want, (got, want)\nimport tarfile\nt = tarfile.open(\"handin.tar.gz\", \"r:gz\")\ngot = {os.path.normpath(m.name).removeprefix(\"thesis/\"): t.extractfile(m).read().decode() for m in t if m.isfile()}\nsame(got, {p: read(\"thesis/\" + p) for p in (\"main.tex\", \"refs.bib\", \"chapters/lichens.tex\")})\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "thesis/main.tex",
      "content": "\\documentclass{report}\n\\begin{document}\\input{chapters/lichens}\\end{document}\n"
     },
     {
      "path": "thesis/main.aux",
      "content": "\\relax\n"
     },
     {
      "path": "thesis/main.log",
      "content": "Output written on main.pdf (41 pages).\n"
     },
     {
      "path": "thesis/refs.bib",
      "content": "@book{nash, title={Lichen Biology}, year={2008}}\n"
     },
     {
      "path": "thesis/chapters/lichens.tex",
      "content": "\\chapter{Lichens as air monitors}\n"
     },
     {
      "path": "thesis/chapters/lichens.aux",
      "content": "\\relax\n"
     },
     {
      "path": "thesis/private/supervisor.txt",
      "content": "Ask for another extension?\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-68.sh\""
 }
}
