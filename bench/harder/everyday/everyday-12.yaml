{
 "task_id": "everyday-12",
 "description": "A small feature job (python).",
 "tags": [
  "feature",
  "python",
  "everyday"
 ],
 "initial_prompt": "can we let people write comments in the flashcard decks, lines starting with # should just be skipped. right now\n# chapter 2\nin a deck crashes the quiz",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/everyday-12.yaml\" cards/deck.py 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\neq(sh(\"python3 quiz.py decks/spanish.txt\"), \"dog?\\nhouse?\")\nwrite(\"d.txt\", \"#a = b\\n\\nC# = note\\n# end\\n\")\neq(sh(\"python3 quiz.py d.txt\"), \"C#?\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "quiz.py",
      "content": "import sys\n\nfrom cards.deck import read_deck\nfrom cards.render import front\n\nfor card in read_deck(sys.argv[1]):\n    print(front(card))\n"
     },
     {
      "path": "cards/deck.py",
      "content": "def read_deck(path):\n    cards = []\n    with open(path, encoding=\"utf-8\") as f:\n        for line in f:\n            line = line.strip()\n            if not line:\n                continue\n            question, answer = line.split(\" = \")\n            cards.append((question, answer))\n    return cards\n"
     },
     {
      "path": "cards/render.py",
      "content": "def front(card):\n    return f\"{card[0]}?\"\n\n\ndef back(card):\n    return card[1].upper()\n"
     },
     {
      "path": "decks/spanish.txt",
      "content": "dog = perro\n\n# chapter 2\nhouse = casa\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/everyday-12.sh\""
 }
}
