{
 "task_id": "practice-114",
 "description": "A small question job (javascript).",
 "tags": [
  "question",
  "javascript",
  "practice"
 ],
 "initial_prompt": "one of the helpers exported from util.js is dead code, never called anywhere. which? name only, dont change anything",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-114.yaml\" "
  },
  {
   "type": "run_command",
   "description": "The reply gives the answer",
   "command": "python3 \"$TASK_DIR/../check.py\" answer toMiles --decoys padTwo ageGroup median initials formatPace"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "util.js",
      "content": "const padTwo = (n) => String(n).padStart(2, '0');\nconst formatPace = (secs) => `${Math.floor(secs / 60)}:${padTwo(secs % 60)}`;\nconst toMiles = (km) => km / 1.609;\nconst median = (xs) => [...xs].sort((a, b) => a - b)[xs.length >> 1];\nconst ageGroup = (age) => (age < 40 ? 'open' : 'veteran');\nconst initials = (name) => name.split(' ').map((w) => w[0]).join('');\n\nmodule.exports = { padTwo, formatPace, toMiles, median, ageGroup, initials };\n"
     },
     {
      "path": "views/results.js",
      "content": "const { formatPace, toMiles } = require('../util');\n\n// TODO: show toMiles(run.km) for the visitors from abroad\nexports.row = (run) => `${run.name} ${run.km} km ${formatPace(run.pace)}`;\n"
     },
     {
      "path": "views/summary.js",
      "content": "const { median: middle } = require('../util');\n\nexports.typical = (runs) => middle(runs.map((r) => r.pace));\n"
     },
     {
      "path": "views/bibs.js",
      "content": "const util = require('../util');\n\nexports.bib = (runner) => `${util.initials(runner.name)}-${runner.number}`;\n"
     },
     {
      "path": "scripts/prizes.js",
      "content": "const util = require('../util');\n\nconsole.log([34, 51].map(util.ageGroup));\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-114.sh\""
 }
}
