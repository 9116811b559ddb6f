{
 "task_id": "practice-73",
 "description": "A small question job (javascript).",
 "tags": [
  "question",
  "javascript",
  "practice"
 ],
 "initial_prompt": "one of the functions exported from lib/ is never used anywhere. which? reply with only its name",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-73.yaml\""
  },
  {
   "type": "run_command",
   "description": "The reply gives the answer",
   "command": "python3 \"$TASK_DIR/../check.py\" answer isStraight --decoys hasPair isFlush suitOf rankOf shuffle"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "index.js",
      "content": "const { shuffle, deal } = require('./lib/deck');\nconst score = require('./lib/score');\n\nconst hand = deal(shuffle([...Array(52).keys()]), 5);\n// console.log(score.isStraight(hand));\nconsole.log(score.describe(hand));\n"
     },
     {
      "path": "lib/deck.js",
      "content": "exports.shuffle = (cards) => cards.map((c) => [Math.random(), c]).sort((a, b) => a[0] - b[0]).map((p) => p[1]);\nexports.deal = (cards, count) => cards.slice(0, count);\nexports.rankOf = (card) => card % 13;\nexports.suitOf = (card) => Math.floor(card / 13);\n"
     },
     {
      "path": "lib/score.js",
      "content": "const { rankOf, suitOf: suit } = require('./deck');\n\nconst isFlush = (hand) => new Set(hand.map(suit)).size === 1;\nconst hasPair = (hand) => new Set(hand.map(rankOf)).size < hand.length;\n\nfunction isStraight(hand) {\n  const ranks = hand.map(rankOf).sort((a, b) => a - b);\n  return ranks.every((rank, i) => rank === ranks[0] + i);\n}\n\nfunction describe(hand) {\n  return isFlush(hand) ? 'flush' : 'nothing much';\n}\n\nmodule.exports = { isFlush, hasPair, isStraight, describe };\n"
     },
     {
      "path": "scripts/odds.js",
      "content": "const { shuffle, deal } = require('../lib/deck');\nconst { hasPair } = require('../lib/score');\n\nconst hands = Array.from({ length: 1000 }, () => deal(shuffle([...Array(52).keys()]), 5));\nconsole.log(hands.filter(hasPair).length / 1000);\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-73.sh\""
 }
}
