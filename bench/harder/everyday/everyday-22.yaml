{
 "task_id": "everyday-22",
 "description": "A small command job (python).",
 "tags": [
  "command",
  "python",
  "everyday"
 ],
 "initial_prompt": "need the seating chart for the saturday dinner generated, should end up in saturday.txt. theres a script for it, readme says how",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/everyday-22.yaml\" saturday.txt"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\neq(read(\"saturday.txt\").strip(), \"Table 1: Bea, Carl, Nia\\nTable 2: Omar, Yuki\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "README.md",
      "content": "# Wedding weekend\n\nMake a seating chart:\n\n    python3 tools/seat.py --event EVENT --out FILE\n\nEVENT is `friday` or `saturday`. Guest lists are in `guests/`.\n"
     },
     {
      "path": "tools/seat.py",
      "content": "import argparse\n\nparser = argparse.ArgumentParser()\nparser.add_argument(\"--event\", required=True, choices=[\"friday\", \"saturday\"])\nparser.add_argument(\"--out\", required=True)\nargs = parser.parse_args()\n\nnames = sorted(open(f\"guests/{args.event}.txt\").read().split())\nwith open(args.out, \"w\") as out:\n    for i in range(0, len(names), 3):\n        print(f\"Table {i // 3 + 1}:\", \", \".join(names[i : i + 3]), file=out)\n"
     },
     {
      "path": "guests/friday.txt",
      "content": "Omar\nBea\n"
     },
     {
      "path": "guests/saturday.txt",
      "content": "Omar\nBea\nYuki\nCarl\nNia\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/everyday-22.sh\""
 }
}
