{
 "task_id": "everyday-15",
 "description": "A small multi-file job (c).",
 "tags": [
  "multi-file",
  "c",
  "everyday"
 ],
 "initial_prompt": "we have rect_area, i need a rect_perimeter next to it (same arguments, declare it in the header too) and main should print it on a second line after the area, like `perimeter 14`",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/everyday-15.yaml\" 'src/rect.[ch]' src/main.c plot 'test*' '*.test.js' README.md a.out '*.o'"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nsh(\"make -B\"); eq(sh(\"./plot 3 4\"), \"area 12\\nperimeter 14\"); eq(sh(\"./plot 10 1\"), \"area 10\\nperimeter 22\")\nwrite(\"t.c\", '#include \"src/rect.h\"\\nint main(void) { return rect_perimeter(2, 7) != 18; }\\n')\nsh(\"cc -Werror=implicit-function-declaration t.c src/rect.c -o t && ./t\")\nEOF"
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
      "content": "plot: src/main.c src/rect.c src/rect.h\n\tcc -Wall -o plot src/main.c src/rect.c\n"
     },
     {
      "path": "src/rect.h",
      "content": "#ifndef RECT_H\n#define RECT_H\n\nint rect_area(int width, int height);\n\n#endif\n"
     },
     {
      "path": "src/rect.c",
      "content": "#include \"rect.h\"\n\nint rect_area(int width, int height)\n{\n    return width * height;\n}\n"
     },
     {
      "path": "src/main.c",
      "content": "#include <stdio.h>\n#include <stdlib.h>\n#include \"rect.h\"\n\n/* Sizes of an allotment plot. usage: plot WIDTH HEIGHT */\nint main(int argc, char **argv)\n{\n    if (argc != 3)\n        return 2;\n    int width = atoi(argv[1]);\n    int height = atoi(argv[2]);\n    printf(\"area %d\\n\", rect_area(width, height));\n    return 0;\n}\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/everyday-15.sh\""
 }
}
