{
 "task_id": "everyday-25",
 "description": "A small question job (javascript).",
 "tags": [
  "question",
  "javascript",
  "everyday"
 ],
 "initial_prompt": "after how many wrong pins does the locker lock you out. just the number",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/everyday-25.yaml\" "
  },
  {
   "type": "run_command",
   "description": "The reply gives the answer",
   "command": "python3 \"$TASK_DIR/../check.py\" answer 7 --decoys 4 12"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "src/keypad.js",
      "content": "const limits = require('./limits');\n\nfunction enterPin(locker, pin) {\n  if (locker.lockedOut) return 'locked out';\n  if (pin === locker.pin) {\n    locker.misses = 0;\n    return 'open';\n  }\n  locker.misses += 1;\n  if (locker.misses >= limits.maxMisses) locker.lockedOut = true;\n  return 'wrong pin';\n}\n\nmodule.exports = { enterPin };\n"
     },
     {
      "path": "src/limits.js",
      "content": "module.exports = {\n  pinLength: 4,\n  maxMisses: 7,\n  rentalHours: 12,\n};\n"
     },
     {
      "path": "src/rental.js",
      "content": "const limits = require('./limits');\n\nfunction isOverdue(hours) {\n  return hours > limits.rentalHours;\n}\n\nmodule.exports = { isOverdue };\n"
     },
     {
      "path": "README.md",
      "content": "# Swimming pool lockers\n\nKeypad and rental logic.\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/everyday-25.sh\""
 }
}
