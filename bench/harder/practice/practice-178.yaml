{
 "task_id": "practice-178",
 "description": "A small long-file job (c).",
 "tags": [
  "long-file",
  "c",
  "practice"
 ],
 "initial_prompt": "vending machine gives change wrong: put in 200 for a 150 item and it says the change is 350. should be 50 obviously",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-178.yaml\" vend.c 'test*' '*.test.js' README.md a.out '*.o'"
  },
  {
   "type": "run_command",
   "description": "The rest of the file survived",
   "command": "python3 \"$TASK_DIR/../check.py\" kept \"$TASK_DIR/practice-178.yaml\" vend.c 68-87 5 10 15 24 29 39 50 60 67 74 80 88 99 106 115 125 143 153"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nwrite(\"h.c\", '#include \"vend.h\"\\nint main(void){struct machine m;int c;vend_init(&m);vend_assign(&m,1,\"x\",80);vend_restock(&m,1,2);vend_insert(&m,100);return !(vend_buy(&m,1,&c)==VEND_OK&&c==20&&m.takings==80&&m.credit==0&&m.slots[1].count==1);}')\nsh(\"cc -o h h.c vend.c && ./h\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "vend.c",
      "content": "/* The controller of a snack machine. Money is in cents. */\n#include <stdio.h>\n#include <string.h>\n#include \"vend.h\"\n\nstatic const int COINS[] = {200, 100, 50, 20, 10};\n#define COIN_KINDS 5\n#define MAX_CREDIT 1000\n#define SLOT_DEPTH 12\n\nstatic int valid_slot(int slot)\n{\n    return slot >= 0 && slot < SLOTS;\n}\n\nstatic int valid_coin(int cents)\n{\n    for (int i = 0; i < COIN_KINDS; i++) {\n        if (COINS[i] == cents)\n            return 1;\n    }\n    return 0;\n}\n\nvoid vend_init(struct machine *m)\n{\n    memset(m, 0, sizeof *m);\n}\n\nint vend_assign(struct machine *m, int slot, const char *name, int price)\n{\n    if (!valid_slot(slot))\n        return VEND_BAD_SLOT;\n    snprintf(m->slots[slot].name, sizeof m->slots[slot].name, \"%s\", name);\n    m->slots[slot].price = price;\n    m->slots[slot].count = 0;\n    return VEND_OK;\n}\n\n/* Returns how many did not fit. */\nint vend_restock(struct machine *m, int slot, int count)\n{\n    if (!valid_slot(slot))\n        return count;\n    int room = SLOT_DEPTH - m->slots[slot].count;\n    int added = count < room ? count : room;\n    m->slots[slot].count += added;\n    return count - added;\n}\n\nint vend_insert(struct machine *m, int cents)\n{\n    if (m->locked)\n        return VEND_LOCKED;\n    if (!valid_coin(cents) || m->credit + cents > MAX_CREDIT)\n        return VEND_BAD_COIN;\n    m->credit += cents;\n    return VEND_OK;\n}\n\nint vend_refund(struct machine *m)\n{\n    int cents = m->credit;\n    m->credit = 0;\n    return cents;\n}\n\nint vend_buy(struct machine *m, int slot, int *change)\n{\n    if (m->locked)\n        return VEND_LOCKED;\n    if (!valid_slot(slot))\n        return VEND_BAD_SLOT;\n\n    struct slot *s = &m->slots[slot];\n    if (s->count == 0)\n        return VEND_SOLD_OUT;\n    if (m->credit < s->price)\n        return VEND_NEED_MORE;\n\n    *change = m->credit + s->price;\n    m->credit = 0;\n    m->takings += s->price;\n    s->count--;\n    s->sold++;\n    return VEND_OK;\n}\n\n/* The fewest coins that make up an amount. */\nint vend_coin_count(int cents)\n{\n    int coins = 0;\n    for (int i = 0; i < COIN_KINDS; i++) {\n        coins += cents / COINS[i];\n        cents %= COINS[i];\n    }\n    return coins;\n}\n\nint vend_collect(struct machine *m)\n{\n    int cents = m->takings;\n    m->takings = 0;\n    return cents;\n}\n\n/* The machine locks itself while the cooler is too warm. */\nvoid vend_temperature(struct machine *m, int celsius)\n{\n    if (celsius > 12)\n        m->locked = 1;\n    else if (celsius < 8)\n        m->locked = 0;\n}\n\nint vend_best_seller(const struct machine *m)\n{\n    int best = 0;\n    for (int i = 1; i < SLOTS; i++) {\n        if (m->slots[i].sold > m->slots[best].sold)\n            best = i;\n    }\n    return best;\n}\n\nconst char *vend_message(int status)\n{\n    switch (status) {\n    case VEND_OK:\n        return \"Thank you\";\n    case VEND_BAD_SLOT:\n        return \"No such item\";\n    case VEND_BAD_COIN:\n        return \"Coin not accepted\";\n    case VEND_SOLD_OUT:\n        return \"Sold out\";\n    case VEND_NEED_MORE:\n        return \"Insert more coins\";\n    default:\n        return \"Out of order\";\n    }\n}\n\nvoid vend_report(const struct machine *m)\n{\n    for (int i = 0; i < SLOTS; i++) {\n        const struct slot *s = &m->slots[i];\n        if (s->name[0] == '\\0')\n            continue;\n        printf(\"%d %-16s %2d left %3d sold\\n\", i, s->name, s->count, s->sold);\n    }\n    printf(\"takings %d.%02d\\n\", m->takings / 100, m->takings % 100);\n}\n"
     },
     {
      "path": "vend.h",
      "content": "#define SLOTS 8\n\nenum { VEND_OK, VEND_BAD_SLOT, VEND_BAD_COIN, VEND_SOLD_OUT, VEND_NEED_MORE, VEND_LOCKED };\n\nstruct slot { char name[16]; int price, count, sold; };\nstruct machine { struct slot slots[SLOTS]; int credit, takings, locked; };\n\nvoid vend_init(struct machine *m);\nint vend_assign(struct machine *m, int slot, const char *name, int price);\nint vend_restock(struct machine *m, int slot, int count);\nint vend_insert(struct machine *m, int cents);\nint vend_refund(struct machine *m);\nint vend_buy(struct machine *m, int slot, int *change);\nint vend_coin_count(int cents);\nint vend_collect(struct machine *m);\nvoid vend_temperature(struct machine *m, int celsius);\nint vend_best_seller(const struct machine *m);\nconst char *vend_message(int status);\nvoid vend_report(const struct machine *m);\n"
     },
     {
      "path": "test_vend.c",
      "content": "#include <assert.h>\n#include \"vend.h\"\n\nint main(void)\n{\n    struct machine m;\n    int change;\n    vend_init(&m);\n    vend_assign(&m, 0, \"crisps\", 150);\n    vend_restock(&m, 0, 5);\n    vend_insert(&m, 200);\n    assert(vend_buy(&m, 0, &change) == VEND_OK);\n    assert(change == 50);\n    return 0;\n}\n"
     },
     {
      "path": "Makefile",
      "content": "test:\n\tcc -Wall -o test_vend test_vend.c vend.c\n\t./test_vend\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-178.sh\""
 }
}
