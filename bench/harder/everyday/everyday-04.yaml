{
 "task_id": "everyday-04",
 "description": "A small fix-bug job (c).",
 "tags": [
  "fix-bug",
  "c",
  "everyday"
 ],
 "initial_prompt": "battery gauge says 0% all the time unless its completely full. 1500 of 2000 mAh shoud be 75%",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/everyday-04.yaml\" battery.c gauge 'test*' '*.test.js' README.md a.out '*.o'"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nsh(\"make -B\")\neq([sh(\"./gauge \" + a) for a in (\"1500 2000\", \"2000 2000\", \"250 2000\", \"5 0\")] in ([\"75%\", \"100%\", p + \"% LOW\", \"0% LOW\"] for p in (\"12\", \"13\")), True)\nEOF"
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
      "content": "gauge: main.c battery.c display.c gauge.h\n\tcc -Wall -o gauge main.c battery.c display.c\n"
     },
     {
      "path": "gauge.h",
      "content": "int charge_percent(int left_mah, int capacity_mah);\nvoid show(int percent);\n"
     },
     {
      "path": "battery.c",
      "content": "#include \"gauge.h\"\n\nint charge_percent(int left_mah, int capacity_mah)\n{\n    if (capacity_mah <= 0)\n        return 0;\n    return left_mah / capacity_mah * 100;\n}\n"
     },
     {
      "path": "display.c",
      "content": "#include <stdio.h>\n#include \"gauge.h\"\n\nvoid show(int percent)\n{\n    printf(\"%d%%%s\\n\", percent, percent < 15 ? \" LOW\" : \"\");\n}\n"
     },
     {
      "path": "main.c",
      "content": "#include <stdlib.h>\n#include \"gauge.h\"\n\n/* usage: gauge LEFT CAPACITY */\nint main(int argc, char **argv)\n{\n    if (argc != 3)\n        return 2;\n    show(charge_percent(atoi(argv[1]), atoi(argv[2])));\n    return 0;\n}\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/everyday-04.sh\""
 }
}
