{
 "task_id": "practice-63",
 "description": "A small long-file job (javascript).",
 "tags": [
  "long-file",
  "javascript",
  "practice"
 ],
 "initial_prompt": "league table: when two teams are level on points it should go by goal difference first, THEN goals scored, then name. right now goal difference is ignored. leave the cup groups alone, those have their own rules",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-63.yaml\" league.js 'test*' '*.test.js'"
  },
  {
   "type": "run_command",
   "description": "The rest of the file survived",
   "command": "python3 \"$TASK_DIR/../check.py\" kept \"$TASK_DIR/practice-63.yaml\" league.js 67-76 27-36"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\nfrom unittest import TestCase\nraises = TestCase().assertRaises\nscratch = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", scratch.name + \"/project\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p).read()\ndef write(p, text):\n    with open(p, \"w\") as f: f.write(text)\ndef sh(c, stdin=\"\"): return subprocess.run([\"bash\", \"-c\", c], input=stdin, capture_output=True, text=True, timeout=30)\ndef out(c, stdin=\"\"):\n    r = sh(c, stdin)\n    assert r.returncode == 0, r\n    return r.stdout.strip()\ndef js(code): out(\"node -\", \"const assert = require('assert'), eq = assert.deepStrictEqual;\" + code)\ndef same(got, want): assert got == want, (got, want)\njs(\"\"\"const l = require('./league'), g = (home, away, ...score) => ({home, away, score});\nconst r = [g('A', 'Z', 4, 3), g('B', 'Y', 2, 0), g('D', 'X', 3, 1), g('C', 'W', 3, 1)];\neq(l.standings(r).map(x => x.team).join(''), 'CDBAZWXY');\neq(l.cupGroup(r).map(x => x.team).join(''), 'ACDBZWXY');\"\"\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "print.js",
      "content": "const league = require('./league');\nconst results = require('./results.json');\n\nconsole.log(league.formatTable(league.standings(results)));\n"
     },
     {
      "path": "results.json",
      "content": "[\n  { \"home\": \"Ashby\", \"away\": \"Crick\", \"score\": [4, 3] },\n  { \"home\": \"Brill\", \"away\": \"Dent\", \"score\": [2, 0] }\n]\n"
     },
     {
      "path": "league.js",
      "content": "'use strict';\n\nconst WIN = 3;\nconst DRAW = 1;\n\nfunction parseScore(text) {\n  const match = /^(\\d+)\\s*-\\s*(\\d+)$/.exec(text.trim());\n  if (!match) throw new Error(`bad score: ${text}`);\n  return [Number(match[1]), Number(match[2])];\n}\n\nfunction teams(results) {\n  return [...new Set(results.flatMap((r) => [r.home, r.away]))];\n}\n\nfunction gamesOf(team, results) {\n  return results\n    .filter((r) => r.home === team || r.away === team)\n    .map((r) => (r.home === team ? r.score : [r.score[1], r.score[0]]));\n}\n\nfunction outcome([scored, conceded]) {\n  if (scored === conceded) return 'D';\n  return scored > conceded ? 'W' : 'L';\n}\n\nfunction record(team, results) {\n  const row = { team, played: 0, points: 0, scored: 0, conceded: 0 };\n  for (const game of gamesOf(team, results)) {\n    row.played += 1;\n    row.scored += game[0];\n    row.conceded += game[1];\n    row.points += { W: WIN, D: DRAW, L: 0 }[outcome(game)];\n  }\n  return row;\n}\n\nfunction form(team, results, last = 5) {\n  return gamesOf(team, results).slice(-last).map(outcome).join('');\n}\n\nfunction cleanSheets(team, results) {\n  return gamesOf(team, results).filter((game) => game[1] === 0).length;\n}\n\nfunction unbeatenRun(team, results) {\n  let run = 0;\n  for (const game of gamesOf(team, results).reverse()) {\n    if (outcome(game) === 'L') break;\n    run += 1;\n  }\n  return run;\n}\n\nfunction cupGroup(results) {\n  const rows = teams(results).map((team) => record(team, results));\n  return rows.sort((a, b) => {\n    if (a.points !== b.points) return b.points - a.points;\n    if (a.scored !== b.scored) return b.scored - a.scored;\n    return a.team.localeCompare(b.team);\n  });\n}\n\nfunction cupQualifiers(groups) {\n  return groups.flatMap((group) => cupGroup(group).slice(0, 2)).map((row) => row.team);\n}\n\nfunction standings(results) {\n  const rows = teams(results).map((team) => record(team, results));\n  return rows.sort((a, b) => {\n    if (a.points !== b.points) return b.points - a.points;\n    if (a.scored !== b.scored) return b.scored - a.scored;\n    return a.team.localeCompare(b.team);\n  });\n}\n\nfunction relegated(results, places = 2) {\n  return standings(results).slice(-places).map((row) => row.team);\n}\n\nfunction biggestWin(results) {\n  const margin = (r) => Math.abs(r.score[0] - r.score[1]);\n  return results.reduce((best, r) => (!best || margin(r) > margin(best) ? r : best), null);\n}\n\nfunction fixtures(names) {\n  const list = [];\n  for (const home of names) {\n    for (const away of names) {\n      if (home !== away) list.push({ home, away });\n    }\n  }\n  return list;\n}\n\nfunction unplayed(names, results) {\n  const done = new Set(results.map((r) => `${r.home}/${r.away}`));\n  return fixtures(names).filter((f) => !done.has(`${f.home}/${f.away}`));\n}\n\nfunction matchDay(firstDay, round) {\n  const date = new Date(`${firstDay}T00:00:00Z`);\n  date.setUTCDate(date.getUTCDate() + 7 * (round - 1));\n  return date.toISOString().slice(0, 10);\n}\n\nfunction banLength(cards) {\n  const yellows = cards.filter((card) => card === 'yellow').length;\n  const reds = cards.length - yellows;\n  return Math.floor(yellows / 5) + reds * 3;\n}\n\nfunction topScorers(goals, count = 3) {\n  const tally = new Map();\n  for (const goal of goals) {\n    if (goal.own) continue;\n    tally.set(goal.player, (tally.get(goal.player) || 0) + 1);\n  }\n  return [...tally].sort((a, b) => b[1] - a[1]).slice(0, count);\n}\n\nfunction refereeFee(miles, isCup) {\n  const base = isCup ? 45 : 35;\n  return base + Math.max(0, miles - 10) * 0.4;\n}\n\nfunction formatTable(rows) {\n  const width = Math.max(...rows.map((row) => row.team.length));\n  return rows\n    .map((row, i) => `${i + 1}. ${row.team.padEnd(width)} ${row.played} ${row.points}`)\n    .join('\\n');\n}\n\nmodule.exports = {\n  parseScore,\n  record,\n  form,\n  cleanSheets,\n  unbeatenRun,\n  cupGroup,\n  cupQualifiers,\n  standings,\n  relegated,\n  biggestWin,\n  fixtures,\n  unplayed,\n  matchDay,\n  banLength,\n  topScorers,\n  refereeFee,\n  formatTable,\n};\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-63.sh\""
 }
}
