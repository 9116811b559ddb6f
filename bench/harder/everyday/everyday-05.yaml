{
 "task_id": "everyday-05",
 "description": "A small fix-bug job (python).",
 "tags": [
  "fix-bug",
  "python",
  "everyday"
 ],
 "initial_prompt": "Hi! I run the desk at a small climbing gym. People are only supposed to get on the lead wall if they have signed the waiver and also passed the belay test, but yesterday the kiosk let in a guy who had only signed the waiver. Could you sort that out? Thanks a lot",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/everyday-05.yaml\" gym/access.py kiosk.py 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nfrom kiosk import areas\neq([areas(c) for c in (101, 102, 103)], [[\"boulder\", \"lead\"], [\"boulder\"], []])\nfrom gym.access import may_rent_gear\nassert may_rent_gear({\"waiver\": True, \"owes\": 0}) and not may_rent_gear({\"waiver\": True, \"owes\": 2})\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "kiosk.py",
      "content": "from gym.access import may_boulder, may_lead\nfrom gym.members import MEMBERS\n\n\ndef areas(card):\n    member = MEMBERS[card]\n    found = []\n    if may_boulder(member):\n        found.append(\"boulder\")\n    if may_lead(member):\n        found.append(\"lead\")\n    return found\n"
     },
     {
      "path": "gym/access.py",
      "content": "def may_boulder(member):\n    return member[\"waiver\"]\n\n\ndef may_lead(member):\n    return member[\"waiver\"] or member[\"belay_test\"]\n\n\ndef may_rent_gear(member):\n    return member[\"waiver\"] and not member[\"owes\"]\n"
     },
     {
      "path": "gym/members.py",
      "content": "MEMBERS = {\n    101: {\"name\": \"Ines\", \"waiver\": True, \"belay_test\": True, \"owes\": 0},\n    102: {\"name\": \"Tom\", \"waiver\": True, \"belay_test\": False, \"owes\": 0},\n    103: {\"name\": \"Raj\", \"waiver\": False, \"belay_test\": True, \"owes\": 5},\n}\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/everyday-05.sh\""
 }
}
