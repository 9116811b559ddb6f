{
 "task_id": "practice-156",
 "description": "A small command job (c).",
 "tags": [
  "command",
  "c",
  "practice"
 ],
 "initial_prompt": "compile this for me, i want a binary called morse in the project folder",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-156.yaml\" morse a.out '*.o'"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\neq(sh(\"./morse sos\"), \"... --- ...\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "main.c",
      "content": "#include <stdio.h>\n#include \"code.h\"\n\nint main(int argc, char **argv)\n{\n    for (const char *p = argc > 1 ? argv[1] : \"\"; *p; p++)\n        printf(\"%s \", code_for(*p));\n    putchar('\\n');\n    return 0;\n}\n"
     },
     {
      "path": "code.h",
      "content": "const char *code_for(char letter);\n"
     },
     {
      "path": "code.c",
      "content": "#include \"code.h\"\n\nconst char *code_for(char letter)\n{\n    switch (letter) {\n    case 'e': return \".\";\n    case 'o': return \"---\";\n    case 's': return \"...\";\n    default: return \"?\";\n    }\n}\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-156.sh\""
 }
}
