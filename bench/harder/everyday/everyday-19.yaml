{
 "task_id": "everyday-19",
 "description": "A small long-file job (c).",
 "tags": [
  "long-file",
  "c",
  "everyday"
 ],
 "initial_prompt": "the vending machine says not enough credit when you put in exactly the price. exact money should work",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/everyday-19.yaml\" vend.c vend 'test*' '*.test.js' README.md a.out '*.o'"
  },
  {
   "type": "run_command",
   "description": "The rest of the file survived",
   "command": "python3 \"$TASK_DIR/../check.py\" kept \"$TASK_DIR/everyday-19.yaml\" vend.c 57-73"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nsh(\"make -B\")\neq([sh(\"./vend\", s) for s in (\"coin 100 coin 20 buy 0\", \"coin 200 buy 1\", \"coin 100 coin 10 buy 0\", \"coin 100 buy 3\", \"coin 200 buy 2 coin 200 buy 2\")],\n   [\"dispensed water\", \"dispensed crisps\\nchange 50\", \"not enough credit\", \"sold out\", \"dispensed flapjack\\nsold out\"])\nEOF"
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
      "content": "vend: vend.c\n\tcc -Wall -o vend vend.c\n"
     },
     {
      "path": "README.md",
      "content": "# vend\n\nVending machine controller. Try it: `make && echo \"coin 100 coin 50 buy 0\" | ./vend`\n"
     },
     {
      "path": "vend.c",
      "content": "#include <stdio.h>\n#include <string.h>\n\n#define SLOTS 4\n#define SLOT_CAPACITY 10\n#define MAX_CREDIT 500\n\nstruct slot {\n    const char *name;\n    int price;\n    int stock;\n};\n\nstatic struct slot slots[SLOTS] = {\n    {\"water\", 120, 5},\n    {\"crisps\", 150, 2},\n    {\"flapjack\", 200, 1},\n    {\"gum\", 60, 0},\n};\n\nstatic const int coins[] = {200, 100, 50, 20, 10};\nstatic int credit;\nstatic int takings;\n\nstatic int valid_slot(int n)\n{\n    return n >= 0 && n < SLOTS;\n}\n\nstatic int valid_coin(int value)\n{\n    for (size_t i = 0; i < sizeof coins / sizeof *coins; i++)\n        if (coins[i] == value)\n            return 1;\n    return 0;\n}\n\nstatic void insert_coin(int value)\n{\n    if (!valid_coin(value) || credit + value > MAX_CREDIT) {\n        puts(\"coin rejected\");\n        return;\n    }\n    credit += value;\n}\n\nstatic void give_change(void)\n{\n    for (size_t i = 0; i < sizeof coins / sizeof *coins; i++) {\n        while (credit >= coins[i]) {\n            printf(\"change %d\\n\", coins[i]);\n            credit -= coins[i];\n        }\n    }\n}\n\nstatic int can_afford(const struct slot *s)\n{\n    return credit > s->price;\n}\n\nstatic void buy(int n)\n{\n    if (!valid_slot(n)) {\n        puts(\"no such slot\");\n        return;\n    }\n    struct slot *s = &slots[n];\n    if (s->stock == 0) {\n        puts(\"sold out\");\n        return;\n    }\n    if (!can_afford(s)) {\n        puts(\"not enough credit\");\n        return;\n    }\n    s->stock--;\n    credit -= s->price;\n    takings += s->price;\n    printf(\"dispensed %s\\n\", s->name);\n    give_change();\n}\n\nstatic void refill(int n)\n{\n    if (!valid_slot(n)) {\n        puts(\"no such slot\");\n        return;\n    }\n    printf(\"added %d\\n\", SLOT_CAPACITY - slots[n].stock);\n    slots[n].stock = SLOT_CAPACITY;\n}\n\nstatic void report(void)\n{\n    for (int i = 0; i < SLOTS; i++)\n        printf(\"%d %-10s %4d x%d\\n\", i, slots[i].name, slots[i].price, slots[i].stock);\n    printf(\"takings %d\\n\", takings);\n}\n\nint main(void)\n{\n    char word[16];\n    int n;\n\n    while (scanf(\"%15s\", word) == 1) {\n        if (strcmp(word, \"cancel\") == 0)\n            give_change();\n        else if (strcmp(word, \"report\") == 0)\n            report();\n        else if (scanf(\"%d\", &n) != 1)\n            return 1;\n        else if (strcmp(word, \"coin\") == 0)\n            insert_coin(n);\n        else if (strcmp(word, \"buy\") == 0)\n            buy(n);\n        else if (strcmp(word, \"refill\") == 0)\n            refill(n);\n        else\n            puts(\"unknown command\");\n    }\n    return 0;\n}\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/everyday-19.sh\""
 }
}
