{
 "task_id": "practice-121",
 "description": "A small fix-bug job (python).",
 "tags": [
  "fix-bug",
  "python",
  "practice"
 ],
 "initial_prompt": "Traceback (most recent call last):\n  File \"/home/ines/kiln/plan.py\", line 4, in <module>\n    print(describe(1000))\n  File \"/home/ines/kiln/firing/summary.py\", line 5, in describe\n    return f\"{target} C in {hours_to(target)} h\"\n  File \"/home/ines/kiln/firing/ramp.py\", line 7, in hours_to\n    return math.ceil((target - ROOM) / RATE)\nNameError: name 'math' is not defined\n\nhelp",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-121.yaml\" firing/ramp.py 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\neq(sh(\"python3 plan.py\"), \"1000 C in 7 h\")\nfrom firing.ramp import hours_to\neq([hours_to(320), hours_to(321)], [2, 3])\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "plan.py",
      "content": "from firing.summary import describe\n\nif __name__ == \"__main__\":\n    print(describe(1000))\n"
     },
     {
      "path": "firing/summary.py",
      "content": "from firing.ramp import hours_to\n\n\ndef describe(target):\n    return f\"{target} C in {hours_to(target)} h\"\n"
     },
     {
      "path": "firing/ramp.py",
      "content": "ROOM = 20\nRATE = 150  # degrees an hour\n\n\ndef hours_to(target):\n    \"\"\"Whole hours needed to reach the target temperature.\"\"\"\n    return math.ceil((target - ROOM) / RATE)\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-121.sh\""
 }
}
