{
 "task_id": "practice-99",
 "description": "A small multi-file job (c).",
 "tags": [
  "multi-file",
  "c",
  "practice"
 ],
 "initial_prompt": "give log_msg a level as its first argument (enum LOG_INFO / LOG_ERROR in log.h) and prefix lines with \"INFO: \" or \"ERROR: \". the two failure messages are errors, the rest info",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-99.yaml\" log.c log.h motor.c battery.c main.c rover 'test*' '*.test.js' README.md a.out '*.o'"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nsh(\"make -B\")\neq(sh(\"./rover\").splitlines(), [\"INFO: boot\", \"INFO: checking battery\", \"ERROR: battery check failed\", \"INFO: motor running\", \"ERROR: motor failed to start\"])\nwrite(\"h.c\", '#include \"log.h\"\\nint main(void) { log_msg(LOG_ERROR, \"x\"); log_msg(LOG_INFO, \"failed\"); return 0; }')\neq(sh(\"cc -o h h.c log.c && ./h\"), \"ERROR: x\\nINFO: failed\")\nEOF"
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
      "content": "rover: main.c log.c motor.c battery.c log.h parts.h\n\tcc -Wall -o rover main.c log.c motor.c battery.c\n"
     },
     {
      "path": "log.h",
      "content": "#ifndef LOG_H\n#define LOG_H\nvoid log_msg(const char *text);\n#endif\n"
     },
     {
      "path": "log.c",
      "content": "#include <stdio.h>\n#include \"log.h\"\n\nvoid log_msg(const char *text)\n{\n    printf(\"%s\\n\", text);\n}\n"
     },
     {
      "path": "parts.h",
      "content": "void motor_start(int load);\nvoid battery_check(int millivolts);\n"
     },
     {
      "path": "motor.c",
      "content": "#include \"log.h\"\n#include \"parts.h\"\n\nvoid motor_start(int load)\n{\n    if (load > 90)\n        log_msg(\"motor failed to start\");\n    else\n        log_msg(\"motor running\");\n}\n"
     },
     {
      "path": "battery.c",
      "content": "#include \"log.h\"\n#include \"parts.h\"\n\nvoid battery_check(int millivolts)\n{\n    log_msg(\"checking battery\");\n    if (millivolts < 3300)\n        log_msg(\"battery check failed\");\n}\n"
     },
     {
      "path": "main.c",
      "content": "#include \"log.h\"\n#include \"parts.h\"\n\nint main(void)\n{\n    log_msg(\"boot\");\n    battery_check(3100);\n    motor_start(40);\n    motor_start(95);\n    return 0;\n}\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-99.sh\""
 }
}
