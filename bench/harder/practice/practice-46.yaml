{
 "task_id": "practice-46",
 "description": "A small fix-bug job (c).",
 "tags": [
  "fix-bug",
  "c",
  "practice"
 ],
 "initial_prompt": "the moving average goes wrong once more than 4 samples have come in. `make check` shows it",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-46.yaml\" ring.c ring.h ringtest '*.o' a.out"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\nfrom unittest import TestCase\nraises = TestCase().assertRaises\nscratch = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", scratch.name + \"/project\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p).read()\ndef write(p, text):\n    with open(p, \"w\") as f: f.write(text)\ndef sh(c, stdin=\"\"): return subprocess.run([\"bash\", \"-c\", c], input=stdin, capture_output=True, text=True, timeout=30)\ndef out(c, stdin=\"\"):\n    r = sh(c, stdin)\n    assert r.returncode == 0, r\n    return r.stdout.strip()\ndef js(code): out(\"node -\", \"const assert = require('assert'), eq = assert.deepStrictEqual;\" + code)\ndef same(got, want): assert got == want, (got, want)\nwrite(\"h.c\", '#include <assert.h>\\n#include \"ring.h\"\\nint main(void){struct ring r={0};assert(ring_mean(&r)==0);ring_push(&r,1);ring_push(&r,2);assert(ring_mean(&r)==1.5);for(int i=3;i<=11;i++)ring_push(&r,i);assert(ring_mean(&r)==9.5);}')\nout(\"cc -o h h.c ring.c && ./h && make check\")\nEOF"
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
      "content": "check:\n\t$(CC) -Wall -o ringtest ringtest.c ring.c\n\t./ringtest\n"
     },
     {
      "path": "ring.h",
      "content": "#ifndef RING_H\n#define RING_H\n#define RING_SIZE 4\n\nstruct ring {\n    int samples[RING_SIZE];\n    int next;\n    int count;\n};\n\nvoid ring_push(struct ring *r, int sample);\n/* Mean of the last RING_SIZE samples; 0 if there are none. */\ndouble ring_mean(const struct ring *r);\n#endif\n"
     },
     {
      "path": "ring.c",
      "content": "#include \"ring.h\"\n\nvoid ring_push(struct ring *r, int sample)\n{\n    r->samples[r->next] = sample;\n    r->next = (r->next + 1) % RING_SIZE;\n    r->count++;\n}\n\ndouble ring_mean(const struct ring *r)\n{\n    int sum = 0;\n    if (r->count == 0)\n        return 0;\n    for (int i = 0; i < r->count && i < RING_SIZE; i++)\n        sum += r->samples[i];\n    return sum / r->count;\n}\n"
     },
     {
      "path": "ringtest.c",
      "content": "#include <stdio.h>\n#include \"ring.h\"\n\nint main(void)\n{\n    struct ring r = {0};\n    for (int i = 1; i <= 6; i++)\n        ring_push(&r, i);\n    printf(\"mean %.2f, expected 4.50\\n\", ring_mean(&r));\n    return ring_mean(&r) != 4.5;\n}\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-46.sh\""
 }
}
