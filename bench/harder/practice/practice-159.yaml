{
 "task_id": "practice-159",
 "description": "A small question job (python).",
 "tags": [
  "question",
  "python",
  "practice"
 ],
 "initial_prompt": "how many wrong pins before a locker locks",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-159.yaml\" "
  },
  {
   "type": "run_command",
   "description": "The reply gives the answer",
   "command": "python3 \"$TASK_DIR/../check.py\" answer 7 --decoys 12"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "lockers/limits.py",
      "content": "PIN_LENGTH = 4\nMAX_MISSES = 7\nRENT_HOURS = 12\n"
     },
     {
      "path": "lockers/keypad.py",
      "content": "from lockers.limits import MAX_MISSES\n\n\ndef enter(locker, pin):\n    if pin == locker[\"pin\"]:\n        locker[\"misses\"] = 0\n        return \"open\"\n    locker[\"misses\"] += 1\n    return \"locked\" if locker[\"misses\"] >= MAX_MISSES else \"try again\"\n"
     },
     {
      "path": "README.md",
      "content": "# lockers\n\nKeypad logic for the gym lockers.\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-159.sh\""
 }
}
