{
 "task_id": "practice-133",
 "description": "A small fix-bug job (python).",
 "tags": [
  "fix-bug",
  "python",
  "practice"
 ],
 "initial_prompt": "TypeError: can only concatenate str (not \"int\") to str\nhappens when a cinema ticket is printed. it should read like: Alien - row F seat 12",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-133.yaml\" 'cinema/*.py' 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nfrom cinema.seats import locate\nfrom cinema.ticket import ticket_text\neq([ticket_text(\"Up\", 20), locate(0)], [\"Up - row B seat 1\", (\"A\", 1)])\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "cinema/seats.py",
      "content": "ROWS = \"ABCDEFGH\"\nPER_ROW = 20\n\n\ndef locate(number):\n    \"\"\"Row letter and seat for a ticket number, counted from 0.\"\"\"\n    return ROWS[number // PER_ROW], number % PER_ROW + 1\n"
     },
     {
      "path": "cinema/ticket.py",
      "content": "from cinema.seats import locate\n\n\ndef ticket_text(film, number):\n    row, seat = locate(number)\n    return film + \" - row \" + row + \" seat \" + seat\n"
     },
     {
      "path": "test_ticket.py",
      "content": "import unittest\n\nfrom cinema.seats import locate\nfrom cinema.ticket import ticket_text\n\n\nclass Ticket(unittest.TestCase):\n    def test_locate(self):\n        self.assertEqual(locate(0), (\"A\", 1))\n\n    def test_text(self):\n        self.assertEqual(ticket_text(\"Alien\", 111), \"Alien - row F seat 12\")\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-133.sh\""
 }
}
