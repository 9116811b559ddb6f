{
 "task_id": "practice-54",
 "description": "A small feature job (c).",
 "tags": [
  "feature",
  "c",
  "practice"
 ],
 "initial_prompt": "colour parser should also accept the css shorthand, #f80 = #ff8800. other lengths stay invalid",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-54.yaml\" src/colour.c src/colour.h ledset '*.o' a.out 'test*'"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\nfrom unittest import TestCase\nraises = TestCase().assertRaises\nscratch = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", scratch.name + \"/project\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p).read()\ndef write(p, text):\n    with open(p, \"w\") as f: f.write(text)\ndef sh(c, stdin=\"\"): return subprocess.run([\"bash\", \"-c\", c], input=stdin, capture_output=True, text=True, timeout=30)\ndef out(c, stdin=\"\"):\n    r = sh(c, stdin)\n    assert r.returncode == 0, r\n    return r.stdout.strip()\ndef js(code): out(\"node -\", \"const assert = require('assert'), eq = assert.deepStrictEqual;\" + code)\ndef same(got, want): assert got == want, (got, want)\nout(\"make -B\")\nfor c, want in ((\"#f80\", \"255 136 0\"), (\"#1aB\", \"17 170 187\"), (\"#102030\", \"16 32 48\")):\n    same(out(f\"./ledset '{c}'\"), \"LED \" + want)\nfor c in (\"#f8\", \"#f800\", \"#12345\", \"#g80\", \"#80z\", \"f800\", \"#12345z\"):\n    same(sh(f\"./ledset '{c}'\").returncode, 1)\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "src/colour.c",
      "content": "#include <ctype.h>\n#include <string.h>\n#include \"colour.h\"\n\nstatic int nibble(char c)\n{\n    return isdigit((unsigned char)c) ? c - '0' : tolower((unsigned char)c) - 'a' + 10;\n}\n\nint colour_parse(const char *text, unsigned char rgb[3])\n{\n    if (text[0] != '#' || strlen(text) != 7)\n        return -1;\n    for (int i = 1; i < 7; i++)\n        if (!isxdigit((unsigned char)text[i]))\n            return -1;\n    for (int i = 0; i < 3; i++)\n        rgb[i] = nibble(text[1 + 2 * i]) * 16 + nibble(text[2 + 2 * i]);\n    return 0;\n}\n"
     },
     {
      "path": "src/colour.h",
      "content": "/* Returns 0, or -1 if text is not a colour. */\nint colour_parse(const char *text, unsigned char rgb[3]);\n"
     },
     {
      "path": "src/main.c",
      "content": "#include <stdio.h>\n#include \"colour.h\"\n\nint main(int argc, char **argv)\n{\n    unsigned char rgb[3];\n    if (argc != 2 || colour_parse(argv[1], rgb) != 0) {\n        fputs(\"bad colour\\n\", stderr);\n        return 1;\n    }\n    printf(\"LED %d %d %d\\n\", rgb[0], rgb[1], rgb[2]);\n    return 0;\n}\n"
     },
     {
      "path": "Makefile",
      "content": "ledset: src/main.c src/colour.c\n\t$(CC) -Wall -o $@ $^\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-54.sh\""
 }
}
