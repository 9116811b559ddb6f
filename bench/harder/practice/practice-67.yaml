{
 "task_id": "practice-67",
 "description": "A small command job (python).",
 "tags": [
  "command",
  "python",
  "practice"
 ],
 "initial_prompt": "I added a message to the protocol spec, can you regenerate the constants",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-67.yaml\" link/messages.py"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\nfrom unittest import TestCase\nraises = TestCase().assertRaises\nscratch = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", scratch.name + \"/project\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p).read()\ndef write(p, text):\n    with open(p, \"w\") as f: f.write(text)\ndef sh(c, stdin=\"\"): return subprocess.run([\"bash\", \"-c\", c], input=stdin, capture_output=True, text=True, timeout=30)\ndef out(c, stdin=\"\"):\n    r = sh(c, stdin)\n    assert r.returncode == 0, r\n    return r.stdout.strip()\ndef js(code): out(\"node -\", \"const assert = require('assert'), eq = assert.deepStrictEqual;\" + code)\ndef same(got, want): assert got == want, (got, want)\nsame(read(\"link/messages.py\").strip(), out(\"python3 tools/gen.py --profile air\"))\nEOF"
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
      "content": "# drone link\n\n`link/messages.py` is generated from `spec/messages.ini`; see `tools/gen.py --help`. We ship the `air` profile.\n"
     },
     {
      "path": "spec/messages.ini",
      "content": "[common]\nheartbeat = 1\nbattery = 2\nreturn_home = 9\n\n[air]\naltitude = 20\n\n[bench]\nmotor_test = 90\n"
     },
     {
      "path": "tools/gen.py",
      "content": "import argparse\nimport configparser\nimport hashlib\n\nparser = argparse.ArgumentParser(description=\"Write message ids as Python. Run from the project root.\")\nparser.add_argument(\"--profile\", default=\"bench\")\nparser.add_argument(\"--out\", help=\"file to write (default: print)\")\nargs = parser.parse_args()\n\ntext = open(\"spec/messages.ini\").read()\nspec = configparser.ConfigParser()\nspec.read_string(text)\nlines = [\"# Generated. Do not edit.\", f'SPEC = \"{hashlib.sha1(text.encode()).hexdigest()[:8]}\"']\nfor section in (\"common\", args.profile):\n    lines += [f\"{name.upper()} = {value}\" for name, value in spec[section].items()]\nprint(\"\\n\".join(lines), file=open(args.out, \"w\") if args.out else None)\n"
     },
     {
      "path": "link/messages.py",
      "content": "# Generated. Do not edit.\nSPEC = \"41c07be2\"\nHEARTBEAT = 1\nBATTERY = 2\nALTITUDE = 20\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-67.sh\""
 }
}
