{
 "task_id": "practice-124",
 "description": "A small fix-bug job (c).",
 "tags": [
  "fix-bug",
  "c",
  "practice"
 ],
 "initial_prompt": "weekly rain total always leaves out the first day. make test shows it",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-124.yaml\" rain.c 'test*' '*.test.js' README.md a.out '*.o'"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nwrite(\"h.c\", '#include \"rain.h\"\\nint main(void){int w[]={9,0,3,50};return !(rain_total(w,3)==12&&rain_total(w,1)==9&&rain_total(w,0)==0&&rain_wet_days(w,3)==2);}')\nsh(\"cc -o h h.c rain.c && ./h\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "rain.h",
      "content": "int rain_total(const int *mm, int days);\nint rain_wet_days(const int *mm, int days);\n"
     },
     {
      "path": "rain.c",
      "content": "#include \"rain.h\"\n\nint rain_wet_days(const int *mm, int days)\n{\n    int wet = 0;\n    for (int d = 0; d < days; d++)\n        if (mm[d] > 0)\n            wet++;\n    return wet;\n}\n\nint rain_total(const int *mm, int days)\n{\n    int total = 0;\n    for (int i = 1; i < days; i++)\n        total += mm[i];\n    return total;\n}\n"
     },
     {
      "path": "test_rain.c",
      "content": "#include <assert.h>\n#include \"rain.h\"\n\nint main(void)\n{\n    int week[] = {4, 0, 0, 7, 1, 0, 2};\n    assert(rain_wet_days(week, 7) == 4);\n    assert(rain_total(week, 7) == 14);\n    return 0;\n}\n"
     },
     {
      "path": "Makefile",
      "content": "test:\n\tcc -Wall -o test_rain test_rain.c rain.c\n\t./test_rain\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-124.sh\""
 }
}
