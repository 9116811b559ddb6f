{
 "task_id": "practice-176",
 "description": "A small long-file job (javascript).",
 "tags": [
  "long-file",
  "javascript",
  "practice"
 ],
 "initial_prompt": "cards with no due date show up as \"#3 Paint the hall (due null)\". for those i just want \"#3 Paint the hall\". cards that have a date are fine",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-176.yaml\" board.js 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The rest of the file survived",
   "command": "python3 \"$TASK_DIR/../check.py\" kept \"$TASK_DIR/practice-176.yaml\" board.js 85-87 94-100 3 5 14 20 27 32 36 44 56 67 71 78 84 88 93 101 106 113 122 128 134 150"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\neq(sh(\"node demo.js\").splitlines(), [\"House\", \"TODO [3]\", \"#1 Fix the tap (due 2024-05-01)\", \"#2 Clear the loft (due 2024-06-15)\", \"#3 Paint the hall\", \"DOING [0]\", \"DONE [0]\"])\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "board.js",
      "content": "// A kanban board kept in one plain object, so that it can be saved as JSON.\n// Dates are strings such as 2024-05-01.\n\nconst DEFAULT_COLUMNS = ['todo', 'doing', 'done'];\n\nfunction createBoard(title) {\n  return {\n    title,\n    nextId: 1,\n    columns: DEFAULT_COLUMNS.map((name) => ({ name, limit: null, cards: [] })),\n    archive: [],\n  };\n}\n\nfunction column(board, name) {\n  const found = board.columns.find((c) => c.name === name);\n  if (!found) throw new Error(`no column called ${name}`);\n  return found;\n}\n\nfunction addColumn(board, name) {\n  if (board.columns.some((c) => c.name === name)) {\n    throw new Error(`${name} already exists`);\n  }\n  board.columns.splice(-1, 0, { name, limit: null, cards: [] });\n}\n\nfunction setLimit(board, name, limit) {\n  if (limit !== null && limit < 1) throw new Error('a limit is at least 1');\n  column(board, name).limit = limit;\n}\n\nfunction allCards(board) {\n  return board.columns.flatMap((c) => c.cards);\n}\n\nfunction locate(board, id) {\n  for (const col of board.columns) {\n    const index = col.cards.findIndex((card) => card.id === id);\n    if (index !== -1) return { col, index, card: col.cards[index] };\n  }\n  throw new Error(`no card #${id}`);\n}\n\nfunction addCard(board, title, due = null) {\n  const card = {\n    id: board.nextId++,\n    title: title.trim(),\n    due,\n    owner: null,\n    labels: [],\n  };\n  board.columns[0].cards.push(card);\n  return card;\n}\n\nfunction moveCard(board, id, name) {\n  const target = column(board, name);\n  const { col, index, card } = locate(board, id);\n  if (col === target) return;\n  if (target.limit !== null && target.cards.length >= target.limit) {\n    throw new Error(`${name} is full`);\n  }\n  col.cards.splice(index, 1);\n  target.cards.push(card);\n}\n\nfunction assign(board, id, owner) {\n  locate(board, id).card.owner = owner;\n}\n\nfunction toggleLabel(board, id, label) {\n  const { card } = locate(board, id);\n  card.labels = card.labels.includes(label)\n    ? card.labels.filter((other) => other !== label)\n    : [...card.labels, label];\n}\n\nfunction archiveDone(board) {\n  const cards = column(board, 'done').cards.splice(0);\n  board.archive.push(...cards);\n  return cards.length;\n}\n\nfunction cardLine(card) {\n  return `#${card.id} ${card.title} (due ${card.due})`;\n}\n\nfunction columnHeading(col) {\n  const count = col.limit === null ? col.cards.length : `${col.cards.length}/${col.limit}`;\n  return `${col.name.toUpperCase()} [${count}]`;\n}\n\nfunction render(board) {\n  const lines = [board.title];\n  for (const col of board.columns) {\n    lines.push(columnHeading(col), ...col.cards.map(cardLine));\n  }\n  return lines.join('\\n');\n}\n\nfunction search(board, text) {\n  const needle = text.toLowerCase();\n  return allCards(board).filter((card) => card.title.toLowerCase().includes(needle));\n}\n\nfunction overdue(board, today) {\n  const finished = column(board, 'done').cards;\n  return allCards(board)\n    .filter((card) => card.due !== null && card.due < today && !finished.includes(card))\n    .sort((a, b) => a.due.localeCompare(b.due));\n}\n\nfunction workload(board) {\n  const counts = {};\n  for (const card of column(board, 'doing').cards) {\n    const owner = card.owner || 'nobody';\n    counts[owner] = (counts[owner] || 0) + 1;\n  }\n  return counts;\n}\n\nfunction progress(board) {\n  const total = allCards(board).length;\n  if (total === 0) return 0;\n  return Math.round((column(board, 'done').cards.length / total) * 100);\n}\n\nfunction restore(text) {\n  const board = JSON.parse(text);\n  if (!Array.isArray(board.columns)) throw new Error('not a board');\n  return { archive: [], ...board };\n}\n\nmodule.exports = {\n  createBoard,\n  addColumn,\n  setLimit,\n  addCard,\n  moveCard,\n  assign,\n  toggleLabel,\n  archiveDone,\n  render,\n  search,\n  overdue,\n  workload,\n  progress,\n  restore,\n};\n"
     },
     {
      "path": "demo.js",
      "content": "const { createBoard, addCard, render } = require('./board');\n\nconst board = createBoard('House');\naddCard(board, 'Fix the tap', '2024-05-01');\naddCard(board, 'Clear the loft', '2024-06-15');\naddCard(board, 'Paint the hall');\nconsole.log(render(board));\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-176.sh\""
 }
}
