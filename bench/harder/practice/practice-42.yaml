{
 "task_id": "practice-42",
 "description": "A small fix-bug job (python).",
 "tags": [
  "fix-bug",
  "python",
  "practice"
 ],
 "initial_prompt": "weird one: I give the knight a sword and then every character I create after that has a sword too. and they shouldn't be sharing the starter kit either, when one rogue drops the rope they all lose it",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-42.yaml\" game/character.py game/kits.py 'test*'"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\nfrom unittest import TestCase\nraises = TestCase().assertRaises\nscratch = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", scratch.name + \"/project\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p).read()\ndef write(p, text):\n    with open(p, \"w\") as f: f.write(text)\ndef sh(c, stdin=\"\"): return subprocess.run([\"bash\", \"-c\", c], input=stdin, capture_output=True, text=True, timeout=30)\ndef out(c, stdin=\"\"):\n    r = sh(c, stdin)\n    assert r.returncode == 0, r\n    return r.stdout.strip()\ndef js(code): out(\"node -\", \"const assert = require('assert'), eq = assert.deepStrictEqual;\" + code)\ndef same(got, want): assert got == want, (got, want)\nfrom game.character import Character, recruit\na = Character(\"a\"); a.give(\"sword\")\nsame(Character(\"b\").bag, []); same(a.bag, [\"sword\"])\nr, s = recruit(\"r\", \"rogue\"), recruit(\"s\", \"rogue\"); r.drop(\"rope\")\nsame(r.bag, [\"dagger\"]); same(s.bag, [\"rope\", \"dagger\"]); same(recruit(\"t\", \"rogue\").bag, [\"rope\", \"dagger\"])\nsame(Character(\"c\", [\"map\"]).bag, [\"map\"])\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "game/character.py",
      "content": "from game.kits import starter_kit\n\n\nclass Character:\n    def __init__(self, name, bag=[]):\n        self.name = name\n        self.hp = 20\n        self.bag = bag\n\n    def give(self, item):\n        self.bag.append(item)\n\n    def drop(self, item):\n        self.bag.remove(item)\n\n\ndef recruit(name, role):\n    return Character(name, starter_kit(role))\n"
     },
     {
      "path": "game/kits.py",
      "content": "KITS = {\"rogue\": [\"rope\", \"dagger\"], \"mage\": [\"staff\", \"chalk\"]}\n\n\ndef starter_kit(role):\n    return KITS[role]\n"
     },
     {
      "path": "game/dice.py",
      "content": "import random\n\n\ndef roll(count, sides):\n    return sum(random.randint(1, sides) for _ in range(count))\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-42.sh\""
 }
}
