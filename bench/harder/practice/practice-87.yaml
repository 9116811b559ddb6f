{
 "task_id": "practice-87",
 "description": "A small fix-bug job (c).",
 "tags": [
  "fix-bug",
  "c",
  "practice"
 ],
 "initial_prompt": "when I edit config.h and run make it says everything is up to date, so the kiln keeps the old limits until I make clean. can you fix that",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-87.yaml\" Makefile kiln '*.d' '.deps/*' 'test*' '*.test.js' README.md a.out '*.o'"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nwrite(\"config.h\", \"#define MAX_TEMP 1240\\n#define RAMP_PER_HOUR 100\\n\")\nsh(\"make clean && make\")\neq(sh(\"./kiln\"), \"1240 C in 13 h\")\nsh(\"find . -type f -exec touch -t 202001010000 {} +\")\nsh(\"make\")\nassert os.path.getmtime(\"kiln\") < 1600000000, \"rebuilds when nothing changed\"\nwrite(\"config.h\", \"#define MAX_TEMP 1000\\n#define RAMP_PER_HOUR 50\\n\")\nsh(\"make\")\neq(sh(\"./kiln\"), \"1000 C in 20 h\")\nEOF"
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
      "content": "CFLAGS = -Wall -O1\n\nkiln: main.o ramp.o\n\t$(CC) -o $@ main.o ramp.o\n\n%.o: %.c\n\t$(CC) $(CFLAGS) -c $<\n\nclean:\n\trm -f kiln *.o\n"
     },
     {
      "path": "config.h",
      "content": "#define MAX_TEMP 1240\n#define RAMP_PER_HOUR 100\n"
     },
     {
      "path": "ramp.h",
      "content": "int hours_to(int temp);\n"
     },
     {
      "path": "ramp.c",
      "content": "#include \"config.h\"\n#include \"ramp.h\"\n\nint hours_to(int temp)\n{\n    return (temp + RAMP_PER_HOUR - 1) / RAMP_PER_HOUR;\n}\n"
     },
     {
      "path": "main.c",
      "content": "#include <stdio.h>\n#include \"config.h\"\n#include \"ramp.h\"\n\nint main(void)\n{\n    printf(\"%d C in %d h\\n\", MAX_TEMP, hours_to(MAX_TEMP));\n    return 0;\n}\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-87.sh\""
 }
}
