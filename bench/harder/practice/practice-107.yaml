{
 "task_id": "practice-107",
 "description": "A small command job (bash).",
 "tags": [
  "command",
  "bash",
  "practice"
 ],
 "initial_prompt": "pack the thesis folder into thesis.tar.gz for my supervisor. leave out the .aux and .log files and the private folder",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-107.yaml\" thesis.tar.gz"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nimport tarfile\nt = tarfile.open(\"thesis.tar.gz\", \"r:gz\")\ngot = {re.sub(r\"^(\\./)?(thesis/)?\", \"\", m.name): t.extractfile(m).read().decode() for m in t if m.isfile()}\neq(got, {p: read(\"thesis/\" + p) for p in (\"main.tex\", \"chapters/soil cores.tex\", \"data/borehole.log.csv\")})\nEOF"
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
      "content": "\\documentclass{report}\n\\begin{document}\\input{chapters/soil cores}\\end{document}\n"
     },
     {
      "path": "thesis/main.aux",
      "content": "\\relax\n"
     },
     {
      "path": "thesis/main.log",
      "content": "This is pdfTeX\n"
     },
     {
      "path": "thesis/chapters/soil cores.tex",
      "content": "Forty cores were taken.\n"
     },
     {
      "path": "thesis/chapters/soil cores.aux",
      "content": "\\relax\n"
     },
     {
      "path": "thesis/data/borehole.log.csv",
      "content": "depth,clay\n10,0.31\n"
     },
     {
      "path": "thesis/private/diary.txt",
      "content": "Still not finished.\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-107.sh\""
 }
}
