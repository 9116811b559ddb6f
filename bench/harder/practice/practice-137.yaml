{
 "task_id": "practice-137",
 "description": "A small feature job (c).",
 "tags": [
  "feature",
  "c",
  "practice"
 ],
 "initial_prompt": "the calculator should do % (remainder) too, so ./calc 17 % 5 prints 2",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-137.yaml\" ops.c ops.h main.c calc 'test*' '*.test.js' README.md a.out '*.o'"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nsh(\"make -B\")\neq([sh(\"./calc \" + x) for x in (\"17 % 5\", \"9 % 3\", \"2 + 3\", \"2 - 3\", \"2 x 3\")], [\"2\", \"0\", \"5\", \"-1\", \"6\"])\neq(run(\"./calc 1 q 2\").returncode, 1)\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "main.c",
      "content": "#include <stdio.h>\n#include <stdlib.h>\n#include \"ops.h\"\n\nint main(int argc, char **argv)\n{\n    int result;\n    if (argc != 4 || apply(argv[2][0], atoi(argv[1]), atoi(argv[3]), &result) != 0) {\n        fprintf(stderr, \"cannot work that out\\n\");\n        return 1;\n    }\n    printf(\"%d\\n\", result);\n    return 0;\n}\n"
     },
     {
      "path": "ops.h",
      "content": "/* Returns 0, or -1 for an unknown operator. */\nint apply(char op, int a, int b, int *out);\n"
     },
     {
      "path": "ops.c",
      "content": "#include \"ops.h\"\n\nint apply(char op, int a, int b, int *out)\n{\n    switch (op) {\n    case '+':\n        *out = a + b;\n        return 0;\n    case '-':\n        *out = a - b;\n        return 0;\n    case 'x':\n        *out = a * b;\n        return 0;\n    default:\n        return -1;\n    }\n}\n"
     },
     {
      "path": "Makefile",
      "content": "calc: main.c ops.c ops.h\n\tcc -Wall -o calc main.c ops.c\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-137.sh\""
 }
}
