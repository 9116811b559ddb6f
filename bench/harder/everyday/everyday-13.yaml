{
 "task_id": "everyday-13",
 "description": "A small multi-file job (python).",
 "tags": [
  "multi-file",
  "python",
  "everyday"
 ],
 "initial_prompt": "rename calc_fee to late_fee everywhere pls",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/everyday-13.yaml\" fees.py returns.py reminders.py 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nimport fees, returns, reminders\neq([fees.late_fee(d) for d in (-1, 2, 99)], [0, 100, 1000])\neq(returns.receipt(\"saw\", 1), \"saw returned, 50 cents due\"); eq(reminders.reminder(\"Al\", 3), \"Al, you owe 150 cents so far\")\nassert not any(\"calc_fee\" in read(f) for f in (\"fees.py\", \"returns.py\", \"reminders.py\"))\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "fees.py",
      "content": "def calc_fee(days_late):\n    \"\"\"Cents owed for a tool that came back late.\"\"\"\n    return min(max(days_late, 0) * 50, 1000)\n"
     },
     {
      "path": "returns.py",
      "content": "from fees import calc_fee\n\n\ndef receipt(tool, days_late):\n    return f\"{tool} returned, {calc_fee(days_late)} cents due\"\n"
     },
     {
      "path": "reminders.py",
      "content": "import fees\n\n\ndef reminder(name, days_late):\n    return f\"{name}, you owe {fees.calc_fee(days_late)} cents so far\"\n"
     },
     {
      "path": "stock.py",
      "content": "TOOLS = [\"drill\", \"ladder\", \"sander\"]\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/everyday-13.sh\""
 }
}
