{
 "task_id": "practice-146",
 "description": "A small multi-file job (c).",
 "tags": [
  "multi-file",
  "c",
  "practice"
 ],
 "initial_prompt": "add int rect_perimeter(int w, int h) to the rect module - declaration in the header, body in the .c file. its 2*(w+h)",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-146.yaml\" include/rect.h src/rect.c 'test*' '*.test.js' README.md a.out '*.o'"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nwrite(\"h.c\", '#include \"rect.h\"\\nint main(void){return !(rect_perimeter(3,4)==14&&rect_perimeter(1,9)==20&&rect_area(2,5)==10);}')\nsh(\"cc -Werror=implicit-function-declaration -Iinclude -o h h.c src/rect.c && ./h\")\nassert \"rect_perimeter\" in read(\"src/rect.c\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "include/rect.h",
      "content": "#ifndef RECT_H\n#define RECT_H\n\nint rect_area(int w, int h);\n\n#endif\n"
     },
     {
      "path": "src/rect.c",
      "content": "#include \"rect.h\"\n\nint rect_area(int w, int h)\n{\n    return w * h;\n}\n"
     },
     {
      "path": "test_rect.c",
      "content": "#include <assert.h>\n#include \"rect.h\"\n\nint main(void)\n{\n    assert(rect_area(3, 4) == 12);\n    return 0;\n}\n"
     },
     {
      "path": "Makefile",
      "content": "test:\n\tcc -Wall -Iinclude -o test_rect test_rect.c src/rect.c\n\t./test_rect\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-146.sh\""
 }
}
