{
 "task_id": "everyday-03",
 "description": "A small fix-bug job (bash).",
 "tags": [
  "fix-bug",
  "bash",
  "everyday"
 ],
 "initial_prompt": "$ bash wordcount.sh \"drafts/chapter one.txt\"\nno such draft: drafts/chapter one.txt\n\nthe file is right there though?? works fine for prologue.txt",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/everyday-03.yaml\" wordcount.sh 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\neq(sh(\"bash wordcount.sh 'drafts/chapter one.txt'\"), \"8 of 2000 words\")\neq(sh(\"bash wordcount.sh drafts/prologue.txt\"), \"5 of 2000 words\")\nr = run(\"bash wordcount.sh drafts/none.txt\")\nassert r.returncode and \"no such draft\" in r.stderr\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "wordcount.sh",
      "content": "#!/bin/bash\n# Show how far a draft is from the word goal.\n. \"$(dirname \"$0\")/goal.conf\"\ndraft=\"$1\"\n\nif ! ls $draft >/dev/null 2>&1; then\n  echo \"no such draft: $draft\" >&2\n  exit 1\nfi\n\nwords=$(wc -w < \"$draft\")\necho \"$words of $GOAL words\"\n"
     },
     {
      "path": "goal.conf",
      "content": "GOAL=2000\n"
     },
     {
      "path": "drafts/prologue.txt",
      "content": "Nobody saw the ship leave.\n"
     },
     {
      "path": "drafts/chapter one.txt",
      "content": "The harbour was empty by morning, and cold.\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/everyday-03.sh\""
 }
}
