{
 "task_id": "practice-59",
 "description": "A small multi-file job (c).",
 "tags": [
  "multi-file",
  "c",
  "practice"
 ],
 "initial_prompt": "add a MOD instruction to the calculator vm (remainder, written `mod` in programs). mod by zero should fail the same way div does",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-59.yaml\" ops.h lexer.c exec.c rpn '*.o' a.out 'test*'"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\nfrom unittest import TestCase\nraises = TestCase().assertRaises\nscratch = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", scratch.name + \"/project\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p).read()\ndef write(p, text):\n    with open(p, \"w\") as f: f.write(text)\ndef sh(c, stdin=\"\"): return subprocess.run([\"bash\", \"-c\", c], input=stdin, capture_output=True, text=True, timeout=30)\ndef out(c, stdin=\"\"):\n    r = sh(c, stdin)\n    assert r.returncode == 0, r\n    return r.stdout.strip()\ndef js(code): out(\"node -\", \"const assert = require('assert'), eq = assert.deepStrictEqual;\" + code)\ndef same(got, want): assert got == want, (got, want)\nout(\"make -B\")\nsame(out(\"./rpn 17 5 mod\"), \"2\"); same(out(\"./rpn 17 5 div 4 mul 1 add 7 mod\"), \"6\")\nsame(sh(\"./rpn 4 0 mod\").returncode, 3); same(sh(\"./rpn 4 0 div\").returncode, 3)\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "ops.h",
      "content": "enum op { OP_ADD, OP_MUL, OP_DIV, OP_COUNT };\n\nint op_lookup(const char *word);\nint op_apply(enum op op, int a, int b, int *result);\n"
     },
     {
      "path": "lexer.c",
      "content": "#include <string.h>\n#include \"ops.h\"\n\nstatic const char *const NAMES[OP_COUNT] = {\"add\", \"mul\", \"div\"};\n\nint op_lookup(const char *word)\n{\n    for (int i = 0; i < OP_COUNT; i++)\n        if (strcmp(word, NAMES[i]) == 0)\n            return i;\n    return -1;\n}\n"
     },
     {
      "path": "exec.c",
      "content": "#include \"ops.h\"\n\nint op_apply(enum op op, int a, int b, int *result)\n{\n    switch (op) {\n    case OP_ADD: *result = a + b; return 0;\n    case OP_MUL: *result = a * b; return 0;\n    case OP_DIV:\n        if (b == 0)\n            return -1;\n        *result = a / b;\n        return 0;\n    default: return -1;\n    }\n}\n"
     },
     {
      "path": "main.c",
      "content": "#include <stdio.h>\n#include <stdlib.h>\n#include \"ops.h\"\n\nint main(int argc, char **argv)\n{\n    int stack[64], top = 0;\n    for (int i = 1; i < argc && top < 64; i++) {\n        int op = op_lookup(argv[i]);\n        if (op < 0) {\n            stack[top++] = atoi(argv[i]);\n        } else if (top < 2 || op_apply(op, stack[top - 2], stack[top - 1], &stack[top - 2])) {\n            fputs(\"error\\n\", stderr);\n            return 3;\n        } else {\n            top--;\n        }\n    }\n    printf(\"%d\\n\", top ? stack[top - 1] : 0);\n    return 0;\n}\n"
     },
     {
      "path": "Makefile",
      "content": "rpn: main.c lexer.c exec.c ops.h\n\t$(CC) -o $@ main.c lexer.c exec.c\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-59.sh\""
 }
}
