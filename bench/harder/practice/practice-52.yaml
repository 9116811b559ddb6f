{
 "task_id": "practice-52",
 "description": "A small feature job (javascript).",
 "tags": [
  "feature",
  "javascript",
  "practice"
 ],
 "initial_prompt": "implement the TODO in the board history",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-52.yaml\" history.js README.md 'test*' '*.test.js'"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\nfrom unittest import TestCase\nraises = TestCase().assertRaises\nscratch = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", scratch.name + \"/project\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p).read()\ndef write(p, text):\n    with open(p, \"w\") as f: f.write(text)\ndef sh(c, stdin=\"\"): return subprocess.run([\"bash\", \"-c\", c], input=stdin, capture_output=True, text=True, timeout=30)\ndef out(c, stdin=\"\"):\n    r = sh(c, stdin)\n    assert r.returncode == 0, r\n    return r.stdout.strip()\ndef js(code): out(\"node -\", \"const assert = require('assert'), eq = assert.deepStrictEqual;\" + code)\ndef same(got, want): assert got == want, (got, want)\njs(\"\"\"const H = require('./history'), h = new H(0);\neq(h.redo(), false); h.commit(1); h.commit(2); h.undo(); h.undo(); eq(h.undo(), false);\neq(h.redo(), true); eq(h.present, 1); h.redo(); eq(h.present, 2); eq(h.redo(), false);\nh.undo(); eq(h.present, 1); h.commit(7); eq(h.redo(), false); eq(h.present, 7);\"\"\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "history.js",
      "content": "class History {\n  constructor(initial) {\n    this.past = [];\n    this.present = initial;\n  }\n\n  commit(state) {\n    this.past.push(this.present);\n    this.present = state;\n  }\n\n  undo() {\n    if (this.past.length === 0) return false;\n    this.present = this.past.pop();\n    return true;\n  }\n\n  // TODO: redo(). Reverses the last undo and returns true, or returns false if\n  // there is nothing to redo. A new commit throws away whatever could be redone.\n}\n\nmodule.exports = History;\n"
     },
     {
      "path": "board.js",
      "content": "const History = require('./history');\n\n// TODO: snap notes to the grid\nfunction createBoard() {\n  const history = new History([]);\n  return {\n    history,\n    notes: () => history.present,\n    stick: (text, x, y) => history.commit([...history.present, { text, x, y }]),\n  };\n}\n\nmodule.exports = { createBoard };\n"
     },
     {
      "path": "README.md",
      "content": "# whiteboard\n\nSticky notes with undo. No dependencies.\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-52.sh\""
 }
}
