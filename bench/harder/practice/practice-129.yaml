{
 "task_id": "practice-129",
 "description": "A small fix-bug job (c).",
 "tags": [
  "fix-bug",
  "c",
  "practice"
 ],
 "initial_prompt": "wont compile: error: 'const struct tank' has no member named 'hieght'",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-129.yaml\" src/tank.c aquarium 'test*' '*.test.js' README.md a.out '*.o'"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\neq(sh(\"make -sB && ./aquarium\"), \"200 litres\")\nwrite(\"h.c\", '#include \"src/tank.h\"\\nint main(void){struct tank t={60,30,30};return tank_litres(&t)!=54;}')\nsh(\"cc -o h h.c src/tank.c && ./h\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "src/tank.h",
      "content": "struct tank {\n    int length; /* all in cm */\n    int width;\n    int height;\n};\n\nint tank_litres(const struct tank *t);\n"
     },
     {
      "path": "src/tank.c",
      "content": "#include \"tank.h\"\n\nint tank_litres(const struct tank *t)\n{\n    int floor_area = t->length * t->width;\n    return floor_area * t->hieght / 1000;\n}\n"
     },
     {
      "path": "src/main.c",
      "content": "#include <stdio.h>\n#include \"tank.h\"\n\nint main(void)\n{\n    struct tank t = {.length = 100, .width = 40, .height = 50};\n    printf(\"%d litres\\n\", tank_litres(&t));\n    return 0;\n}\n"
     },
     {
      "path": "Makefile",
      "content": "aquarium: src/main.c src/tank.c src/tank.h\n\tcc -Wall -o aquarium src/main.c src/tank.c\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-129.sh\""
 }
}
