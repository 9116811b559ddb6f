{
 "task_id": "practice-48",
 "description": "A small fix-bug job (make).",
 "tags": [
  "fix-bug",
  "make",
  "practice"
 ],
 "initial_prompt": "make\n/usr/bin/ld: main.o: in function `main':\nmain.c:(.text+0x3a): undefined reference to `tank_litres'\ncollect2: error: ld returned 1 exit status",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-48.yaml\" Makefile tankcalc '*.o'"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\nfrom unittest import TestCase\nraises = TestCase().assertRaises\nscratch = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", scratch.name + \"/project\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p).read()\ndef write(p, text):\n    with open(p, \"w\") as f: f.write(text)\ndef sh(c, stdin=\"\"): return subprocess.run([\"bash\", \"-c\", c], input=stdin, capture_output=True, text=True, timeout=30)\ndef out(c, stdin=\"\"):\n    r = sh(c, stdin)\n    assert r.returncode == 0, r\n    return r.stdout.strip()\ndef js(code): out(\"node -\", \"const assert = require('assert'), eq = assert.deepStrictEqual;\" + code)\ndef same(got, want): assert got == want, (got, want)\nout(\"rm -f *.o tankcalc; make\")\nsame(out(\"./tankcalc 20 50\"), \"52.0 l\")\nEOF"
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
      "content": "CFLAGS = -Wall\nOBJS = main.o args.o\n\ntankcalc: $(OBJS)\n\t$(CC) -o $@ $(OBJS)\n\nclean:\n\trm -f tankcalc *.o\n"
     },
     {
      "path": "main.c",
      "content": "#include <stdio.h>\n#include \"tank.h\"\n\nint main(int argc, char **argv)\n{\n    printf(\"%.1f l\\n\", tank_litres(arg_cm(argc, argv, 1), arg_cm(argc, argv, 2)));\n    return 0;\n}\n"
     },
     {
      "path": "args.c",
      "content": "#include <stdlib.h>\n#include \"tank.h\"\n\ndouble arg_cm(int argc, char **argv, int i)\n{\n    return i < argc ? atof(argv[i]) : 0;\n}\n"
     },
     {
      "path": "volume.c",
      "content": "#include <math.h>\n#include \"tank.h\"\n\n/* A hexagonal aquarium. */\ndouble tank_litres(double side, double height)\n{\n    return 1.5 * sqrt(3 * pow(side, 4)) * height / 1000;\n}\n"
     },
     {
      "path": "tank.h",
      "content": "double arg_cm(int argc, char **argv, int i);\ndouble tank_litres(double side, double height);\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-48.sh\""
 }
}
