{
 "task_id": "practice-92",
 "description": "A small feature job (c).",
 "tags": [
  "feature",
  "c",
  "practice"
 ],
 "initial_prompt": "seqstat only prints name and length. Add GC content as a third column, percent with one decimal (e.g. 62.5). Lowercase bases count too. N's shouldn't count toward the percentage at all, but stay in the length. 0.0 if there's nothing to count",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-92.yaml\" seqstat.c seqstat 'test*' '*.test.js' README.md a.out '*.o'"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nsh(\"make -B\")\neq(sh(\"./seqstat\", \">a x\\nGGCCGATA\\n>b\\nacgtNN\\nnngg\\n>c\\nNNN\\n>d\\nAT\\n\").splitlines(), [\"a\\t8\\t62.5\", \"b\\t10\\t66.7\", \"c\\t3\\t0.0\", \"d\\t2\\t0.0\"])\nEOF"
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
      "content": "seqstat: seqstat.c\n\tcc -Wall -o seqstat seqstat.c\n"
     },
     {
      "path": "seqstat.c",
      "content": "/* Usage: ./seqstat < reads.fa */\n#include <ctype.h>\n#include <stdio.h>\n\nstatic void report(const char *name, long length)\n{\n    if (name[0])\n        printf(\"%s\\t%ld\\n\", name, length);\n}\n\nint main(void)\n{\n    char line[1024], name[64] = \"\";\n    long length = 0;\n\n    while (fgets(line, sizeof line, stdin)) {\n        if (line[0] == '>') {\n            report(name, length);\n            sscanf(line + 1, \"%63s\", name);\n            length = 0;\n            continue;\n        }\n        for (char *p = line; *p; p++)\n            if (isalpha((unsigned char)*p))\n                length++;\n    }\n    report(name, length);\n    return 0;\n}\n"
     },
     {
      "path": "reads.fa",
      "content": ">moss1 leaf sample\nGGCCGATA\n>moss2\nacgtNN\nNNgg\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-92.sh\""
 }
}
