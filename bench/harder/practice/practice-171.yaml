{
 "task_id": "practice-171",
 "description": "A small long-file job (python).",
 "tags": [
  "long-file",
  "python",
  "practice"
 ],
 "initial_prompt": "renewing a book makes it due EARLIER. was due 22 March, renewed it, now it says 1 March. should be 12 April",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-171.yaml\" library.py 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The rest of the file survived",
   "command": "python3 \"$TASK_DIR/../check.py\" kept \"$TASK_DIR/practice-171.yaml\" library.py 93-101 2 5 11 12 15 16 23 24 30 31 38 39 45 50 55 60 67 75 78 92 102 108 114 119 125 129 130 134 135 138 139 148 149 156"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nfrom datetime import date\nfrom library import *\nl = Library(); l.add_book(\"a\", \"t\", \"x\"); l.lend(\"a\", l.join(\"k\"), date(2024, 3, 1))\neq([l.renew(\"a\"), l.renew(\"a\")], [date(2024, 4, 12), date(2024, 5, 3)])\nfrom unittest import TestCase\nwith TestCase().assertRaises(LibraryError): l.renew(\"a\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "library.py",
      "content": "\"\"\"Loans, holds and fines for the village library.\"\"\"\n\nfrom dataclasses import dataclass, field\nfrom datetime import date, timedelta\n\nLOAN_DAYS = 21\nMAX_LOANS = 6\nMAX_RENEWALS = 2\nFINE_PER_DAY = 15\nFINE_CAP = 600\n\n\nclass LibraryError(Exception):\n    pass\n\n\n@dataclass\nclass Book:\n    code: str\n    title: str\n    author: str\n    holds: list = field(default_factory=list)\n\n\n@dataclass\nclass Member:\n    card: int\n    name: str\n    owed: int = 0\n\n\n@dataclass\nclass Loan:\n    code: str\n    card: int\n    due: date\n    renewals: int = 0\n\n\nclass Library:\n    def __init__(self):\n        self.books = {}\n        self.members = {}\n        self.loans = {}\n\n    def add_book(self, code, title, author):\n        if code in self.books:\n            raise LibraryError(f\"{code} is already in the catalogue\")\n        self.books[code] = Book(code, title, author)\n\n    def withdraw_book(self, code):\n        if code in self.loans:\n            raise LibraryError(f\"{code} is on loan\")\n        del self.books[code]\n\n    def join(self, name):\n        card = max(self.members, default=100) + 1\n        self.members[card] = Member(card, name)\n        return card\n\n    def leave(self, card):\n        if self.loans_of(card):\n            raise LibraryError(\"books must be returned first\")\n        if self.members[card].owed:\n            raise LibraryError(\"fines must be paid first\")\n        del self.members[card]\n\n    def search(self, text):\n        text = text.lower()\n        return [\n            book\n            for book in self.books.values()\n            if text in book.title.lower() or text in book.author.lower()\n        ]\n\n    def loans_of(self, card):\n        return [loan for loan in self.loans.values() if loan.card == card]\n\n    def lend(self, code, card, today):\n        book = self.books[code]\n        if code in self.loans:\n            raise LibraryError(f\"{code} is on loan\")\n        if len(self.loans_of(card)) >= MAX_LOANS:\n            raise LibraryError(\"too many loans\")\n        if book.holds:\n            if book.holds[0] != card:\n                raise LibraryError(\"held for another member\")\n            book.holds.pop(0)\n        loan = Loan(code, card, today + timedelta(days=LOAN_DAYS))\n        self.loans[code] = loan\n        return loan.due\n\n    def renew(self, code):\n        loan = self.loans[code]\n        if loan.renewals >= MAX_RENEWALS:\n            raise LibraryError(\"no renewals left\")\n        if self.books[code].holds:\n            raise LibraryError(\"another member is waiting\")\n        loan.renewals += 1\n        loan.due -= timedelta(days=LOAN_DAYS)\n        return loan.due\n\n    def take_back(self, code, today):\n        loan = self.loans.pop(code)\n        fine = fine_for(loan.due, today)\n        self.members[loan.card].owed += fine\n        return fine\n\n    def place_hold(self, code, card):\n        holds = self.books[code].holds\n        if card not in holds:\n            holds.append(card)\n        return holds.index(card) + 1\n\n    def cancel_hold(self, code, card):\n        holds = self.books[code].holds\n        if card in holds:\n            holds.remove(card)\n\n    def pay(self, card, cents):\n        member = self.members[card]\n        paid = min(cents, member.owed)\n        member.owed -= paid\n        return cents - paid\n\n    def overdue(self, today):\n        late = [loan for loan in self.loans.values() if loan.due < today]\n        return sorted(late, key=lambda loan: loan.due)\n\n\ndef fine_for(due, returned):\n    days = max(0, (returned - due).days)\n    return min(days * FINE_PER_DAY, FINE_CAP)\n\n\ndef money(cents):\n    return f\"{cents // 100}.{cents % 100:02}\"\n\n\ndef reminder(library, loan, today):\n    member = library.members[loan.card]\n    book = library.books[loan.code]\n    return (\n        f\"Dear {member.name},\\n\"\n        f\"'{book.title}' was due on {loan.due:%d %B}.\\n\"\n        f\"The fine so far is {money(fine_for(loan.due, today))}.\"\n    )\n\n\ndef shelf_list(library):\n    books = sorted(library.books.values(), key=lambda book: (book.author, book.title))\n    return [\n        f\"{book.code}  {book.author}: {book.title}\"\n        for book in books\n        if book.code not in library.loans\n    ]\n"
     },
     {
      "path": "test_library.py",
      "content": "import unittest\nfrom datetime import date\n\nfrom library import Library\n\n\nclass Loans(unittest.TestCase):\n    def test_due_date(self):\n        library = Library()\n        library.add_book(\"F1\", \"Emma\", \"Austen\")\n        due = library.lend(\"F1\", library.join(\"Kit\"), date(2024, 3, 1))\n        self.assertEqual(due, date(2024, 3, 22))\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-171.sh\""
 }
}
