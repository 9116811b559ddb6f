{
 "task_id": "practice-123",
 "description": "A small fix-bug job (bash).",
 "tags": [
  "fix-bug",
  "bash",
  "practice"
 ],
 "initial_prompt": "my word counter chokes on file names with a space in them\n\n$ bash wordcount.sh \"poems/late frost.txt\"\ncat: poems/late: No such file or directory\ncat: frost.txt: No such file or directory\npoems/late frost.txt: 0 words",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-123.yaml\" wordcount.sh lib/text.sh 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nwrite(\"a b c.txt\", \"one two\\n\")\neq(sh(\"bash wordcount.sh 'poems/late frost.txt' poems/tide.txt 'a b c.txt'\").splitlines(), [\"poems/late frost.txt: 5 words\", \"poems/tide.txt: 3 words\", \"a b c.txt: 2 words\"])\nEOF"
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
      "content": "#!/bin/bash\n. \"$(dirname \"$0\")/lib/text.sh\"\n\nfor file in \"$@\"; do\n  echo \"$file: $(count_words \"$file\") words\"\ndone\n"
     },
     {
      "path": "lib/text.sh",
      "content": "count_lines() {\n  wc -l < \"$1\"\n}\n\ncount_words() {\n  cat $1 | wc -w\n}\n"
     },
     {
      "path": "poems/late frost.txt",
      "content": "white on the plum blossom\n"
     },
     {
      "path": "poems/tide.txt",
      "content": "out and back\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-123.sh\""
 }
}
