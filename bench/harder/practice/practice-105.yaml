{
 "task_id": "practice-105",
 "description": "A small long-file job (c).",
 "tags": [
  "long-file",
  "c",
  "practice"
 ],
 "initial_prompt": "rpn calculator: add a mod word (./rpn 17 5 mod -> 2, zero handled the same way div does it). also ./rpn 3 3 le gives 0, should be 1",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-105.yaml\" ops.c rpn 'test*' '*.test.js' README.md a.out '*.o'"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nsh(\"make -B\")\nfor word, want in dict(mod=2, add=22, sub=12, mul=85, div=3, min=5, max=17, band=1, bor=21, xor=20, shl=544, shr=0, eq=0, ne=1, lt=0, gt=1, le=0, ge=1).items():\n    eq(sh(\"./rpn 17 5 \" + word), str(want))\neq([sh(\"./rpn \" + x) for x in (\"3 3 le\", \"2 3 le\", \"3 3 lt\")], [\"1\", \"1\", \"0\"])\nr = run(\"./rpn 4 0 mod\")\nassert r.returncode == 1 and \"zero\" in r.stderr, r\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "ops.c",
      "content": "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include \"rpn.h\"\n\nstatic long stack[64];\nstatic int depth;\n\nstatic void die(const char *why)\n{\n    fprintf(stderr, \"rpn: %s\\n\", why);\n    exit(1);\n}\n\nvoid push(long v)\n{\n    if (depth == 64)\n        die(\"stack full\");\n    stack[depth++] = v;\n}\n\nlong pop(void)\n{\n    if (depth == 0)\n        die(\"stack empty\");\n    return stack[--depth];\n}\n\nstatic void op_add(void)\n{\n    long b = pop();\n    long a = pop();\n    push(a + b);\n}\n\nstatic void op_sub(void)\n{\n    long b = pop();\n    long a = pop();\n    push(a - b);\n}\n\nstatic void op_mul(void)\n{\n    long b = pop();\n    long a = pop();\n    push(a * b);\n}\n\nstatic void op_div(void)\n{\n    long b = pop();\n    long a = pop();\n    if (b == 0)\n        die(\"division by zero\");\n    push(a / b);\n}\n\nstatic void op_min(void)\n{\n    long b = pop();\n    long a = pop();\n    push(a < b ? a : b);\n}\n\nstatic void op_max(void)\n{\n    long b = pop();\n    long a = pop();\n    push(a > b ? a : b);\n}\n\nstatic void op_band(void)\n{\n    long b = pop();\n    long a = pop();\n    push(a & b);\n}\n\nstatic void op_bor(void)\n{\n    long b = pop();\n    long a = pop();\n    push(a | b);\n}\n\nstatic void op_xor(void)\n{\n    long b = pop();\n    long a = pop();\n    push(a ^ b);\n}\n\nstatic void op_shl(void)\n{\n    long b = pop();\n    long a = pop();\n    push(a << b);\n}\n\nstatic void op_shr(void)\n{\n    long b = pop();\n    long a = pop();\n    push(a >> b);\n}\n\nstatic void op_eq(void)\n{\n    long b = pop();\n    long a = pop();\n    push(a == b);\n}\n\nstatic void op_ne(void)\n{\n    long b = pop();\n    long a = pop();\n    push(a != b);\n}\n\nstatic void op_lt(void)\n{\n    long b = pop();\n    long a = pop();\n    push(a < b);\n}\n\nstatic void op_gt(void)\n{\n    long b = pop();\n    long a = pop();\n    push(a > b);\n}\n\nstatic void op_le(void)\n{\n    long b = pop();\n    long a = pop();\n    push(a <= b);\n}\n\nstatic void op_ge(void)\n{\n    long b = pop();\n    long a = pop();\n    push(a >= b);\n}\n\nstatic const struct {\n    const char *name;\n    void (*run)(void);\n} ops[] = {\n    {\"add\", op_add},\n    {\"sub\", op_sub},\n    {\"mul\", op_mul},\n    {\"div\", op_div},\n    {\"min\", op_min},\n    {\"max\", op_max},\n    {\"band\", op_band},\n    {\"bor\", op_bor},\n    {\"xor\", op_xor},\n    {\"shl\", op_shl},\n    {\"shr\", op_shr},\n    {\"eq\", op_eq},\n    {\"ne\", op_ne},\n    {\"lt\", op_lt},\n    {\"gt\", op_gt},\n    {\"le\", op_lt},\n    {\"ge\", op_ge},\n};\n\nvoid step(const char *word)\n{\n    for (size_t i = 0; i < sizeof ops / sizeof ops[0]; i++) {\n        if (strcmp(word, ops[i].name) == 0) {\n            ops[i].run();\n            return;\n        }\n    }\n    char *end;\n    long v = strtol(word, &end, 10);\n    if (*end)\n        die(\"unknown word\");\n    push(v);\n}\n"
     },
     {
      "path": "rpn.h",
      "content": "void push(long v);\nlong pop(void);\nvoid step(const char *word);\n"
     },
     {
      "path": "main.c",
      "content": "#include <stdio.h>\n#include \"rpn.h\"\n\nint main(int argc, char **argv)\n{\n    for (int i = 1; i < argc; i++)\n        step(argv[i]);\n    printf(\"%ld\\n\", pop());\n    return 0;\n}\n"
     },
     {
      "path": "Makefile",
      "content": "rpn: main.c ops.c rpn.h\n\tcc -o rpn main.c ops.c\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-105.sh\""
 }
}
