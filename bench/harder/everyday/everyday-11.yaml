{
 "task_id": "everyday-11",
 "description": "A small feature job (c).",
 "tags": [
  "feature",
  "c",
  "everyday"
 ],
 "initial_prompt": "add modulo to the calculator. ./calc 17 % 5 should print 2. modulo by zero is an error, same as for division",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/everyday-11.yaml\" ops.c ops.h calc Makefile 'test*' '*.test.js' README.md a.out '*.o'"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nsh(\"make -B calc\")\neq([sh(\"./calc \" + a) for a in (\"17 % 5\", \"9 % 3\", \"9 / 2\", \"2 + 3\", \"2 - 3\")], [\"2\", \"0\", \"4\", \"5\", \"-1\"])\neq([run(\"./calc \" + a).returncode for a in (\"1 % 0\", \"1 / 0\", \"1 z 1\")], [1, 1, 1])\nEOF"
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
      "content": "calc: main.c ops.c ops.h\n\tcc -Wall -o calc main.c ops.c\n\ntest: calc\n\ttest \"$$(./calc 2 + 3)\" = 5\n\ttest \"$$(./calc 9 / 2)\" = 4\n"
     },
     {
      "path": "ops.h",
      "content": "/* Returns 0 and sets *out, or returns -1 on an error. */\nint apply(char op, long a, long b, long *out);\n"
     },
     {
      "path": "ops.c",
      "content": "#include \"ops.h\"\n\nint apply(char op, long a, long b, long *out)\n{\n    switch (op) {\n    case '+':\n        *out = a + b;\n        return 0;\n    case '-':\n        *out = a - b;\n        return 0;\n    case '/':\n        if (b == 0)\n            return -1;\n        *out = a / b;\n        return 0;\n    default:\n        return -1;\n    }\n}\n"
     },
     {
      "path": "main.c",
      "content": "#include <stdio.h>\n#include <stdlib.h>\n#include \"ops.h\"\n\nint main(int argc, char **argv)\n{\n    long result;\n    if (argc != 4 || apply(argv[2][0], atol(argv[1]), atol(argv[3]), &result) != 0) {\n        fputs(\"error\\n\", stderr);\n        return 1;\n    }\n    printf(\"%ld\\n\", result);\n    return 0;\n}\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/everyday-11.sh\""
 }
}
