{
 "task_id": "practice-132",
 "description": "A small fix-bug job (make).",
 "tags": [
  "fix-bug",
  "make",
  "practice"
 ],
 "initial_prompt": "trying to build the zine and all i get is\nMakefile:7: *** missing separator (did you mean TAB instead of 8 spaces?).  Stop.",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-132.yaml\" Makefile zine.txt 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nsh(\"make -B\")\neq(read(\"zine.txt\"), read(\"pages/cover.txt\") + read(\"pages/letters.txt\"))\nsh(\"make clean\")\nassert not os.path.exists(\"zine.txt\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "Makefile",
      "content": "PAGES = pages/cover.txt pages/letters.txt\n\nzine.txt: $(PAGES)\n\tcat $(PAGES) > zine.txt\n\nclean:\n        rm -f zine.txt\n"
     },
     {
      "path": "pages/cover.txt",
      "content": "STATIC, issue 4\n"
     },
     {
      "path": "pages/letters.txt",
      "content": "Dear editor, more tape reviews please.\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-132.sh\""
 }
}
