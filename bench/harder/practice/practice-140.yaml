{
 "task_id": "practice-140",
 "description": "A small feature job (python).",
 "tags": [
  "feature",
  "python",
  "practice"
 ],
 "initial_prompt": "spending more than what's left on a gift card should raise ValueError and leave the balance alone. right now it just goes negative",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-140.yaml\" cafe/cards.py 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nfrom unittest import TestCase\nfrom cafe.cards import GiftCard\nc = GiftCard(\"x\", 300)\nwith TestCase().assertRaises(ValueError): c.spend(301)\neq([c.balance, c.spend(100), c.spend(200)], [300, 200, 0])\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "cafe/cards.py",
      "content": "class GiftCard:\n    def __init__(self, code, cents):\n        self.code = code\n        self.balance = cents\n\n    def top_up(self, cents):\n        self.balance += cents\n\n    def spend(self, cents):\n        self.balance -= cents\n        return self.balance\n"
     },
     {
      "path": "cafe/menu.py",
      "content": "PRICES = {\"espresso\": 220, \"flat white\": 340, \"bun\": 280}\n"
     },
     {
      "path": "cafe/till.py",
      "content": "from cafe.menu import PRICES\n\n\ndef pay(card, items):\n    return card.spend(sum(PRICES[item] for item in items))\n"
     },
     {
      "path": "test_till.py",
      "content": "import unittest\n\nfrom cafe.cards import GiftCard\nfrom cafe.till import pay\n\n\nclass Till(unittest.TestCase):\n    def test_pay(self):\n        self.assertEqual(pay(GiftCard(\"A1\", 1000), [\"espresso\", \"bun\"]), 500)\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-140.sh\""
 }
}
