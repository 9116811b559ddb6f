{
 "task_id": "practice-157",
 "description": "A small command job (bash).",
 "tags": [
  "command",
  "bash",
  "practice"
 ],
 "initial_prompt": "could you tar up the patterns folder as patterns.tar.gz? keep the originals",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-157.yaml\" patterns.tar.gz"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nimport tarfile\nt = tarfile.open(\"patterns.tar.gz\", \"r:gz\")\ngot = {re.sub(r\"^(\\./)?(patterns/)?\", \"\", m.name): t.extractfile(m).read().decode() for m in t if m.isfile()}\neq(got, {p: read(\"patterns/\" + p) for p in (\"scarf.txt\", \"hat.txt\", \"socks/heel.txt\")})\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "patterns/scarf.txt",
      "content": "Cast on 40. Knit every row.\n"
     },
     {
      "path": "patterns/hat.txt",
      "content": "Cast on 96. Rib for 5 cm.\n"
     },
     {
      "path": "patterns/socks/heel.txt",
      "content": "Slip one, knit one.\n"
     },
     {
      "path": "stash.csv",
      "content": "yarn,grams\nmerino,250\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-157.sh\""
 }
}
