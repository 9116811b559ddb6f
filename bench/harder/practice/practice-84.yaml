{
 "task_id": "practice-84",
 "description": "A small fix-bug job (c).",
 "tags": [
  "fix-bug",
  "c",
  "practice"
 ],
 "initial_prompt": "make test is red. the greenhouse temperature average is way too low right after boot and it never shows decimals",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-84.yaml\" smooth.c smooth.h 'test*' '*.test.js' README.md a.out '*.o'"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nwrite(\"h.c\", \"\"\"#include <assert.h>\n#include \"smooth.h\"\nint main(void) { struct smooth s = {0}; assert(smooth_mean(&s) == 0);\nsmooth_add(&s, 20); smooth_add(&s, 21); assert(smooth_mean(&s) == 20.5);\nfor (int i = 0; i < 7; i++) smooth_add(&s, i);\nassert(smooth_mean(&s) == 4.5); return 0; }\"\"\")\nsh(\"cc -o h h.c smooth.c && ./h && make -B test\")\nEOF"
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
      "content": "test: test_smooth.c smooth.c smooth.h\n\tcc -Wall -o test_smooth test_smooth.c smooth.c\n\t./test_smooth\n"
     },
     {
      "path": "smooth.h",
      "content": "#define WINDOW 4\n\nstruct smooth {\n    int samples[WINDOW];\n    int next;\n    int seen;\n};\n\nvoid smooth_add(struct smooth *s, int value);\n/* Mean of the latest samples (WINDOW at most); 0 if there are none yet. */\ndouble smooth_mean(const struct smooth *s);\n"
     },
     {
      "path": "smooth.c",
      "content": "#include \"smooth.h\"\n\nvoid smooth_add(struct smooth *s, int value)\n{\n    s->samples[s->next] = value;\n    s->next = (s->next + 1) % WINDOW;\n    s->seen++;\n}\n\ndouble smooth_mean(const struct smooth *s)\n{\n    int sum = 0;\n    for (int i = 0; i < WINDOW; i++)\n        sum += s->samples[i];\n    return sum / WINDOW;\n}\n"
     },
     {
      "path": "test_smooth.c",
      "content": "#include <assert.h>\n#include \"smooth.h\"\n\nint main(void)\n{\n    struct smooth s = {0};\n    smooth_add(&s, 20);\n    smooth_add(&s, 21);\n    assert(smooth_mean(&s) == 20.5);\n    return 0;\n}\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-84.sh\""
 }
}
