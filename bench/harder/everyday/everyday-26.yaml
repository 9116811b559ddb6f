{
 "task_id": "everyday-26",
 "description": "A small question job (python).",
 "tags": [
  "question",
  "python",
  "everyday"
 ],
 "initial_prompt": "Which function is it that actually writes the invoice to disk? Give me only its name.",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/everyday-26.yaml\" "
  },
  {
   "type": "run_command",
   "description": "The reply gives the answer",
   "command": "python3 \"$TASK_DIR/../check.py\" answer file_away --decoys render_invoice load_invoice next_number"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "billing/run.py",
      "content": "from billing.layout import render_invoice\nfrom billing.archive import file_away\nfrom billing.numbers import next_number\n\n\ndef bill_pupil(pupil, lessons, issued):\n    number = next_number(issued)\n    file_away(number, render_invoice(number, pupil, lessons))\n"
     },
     {
      "path": "billing/layout.py",
      "content": "def render_invoice(number, pupil, lessons):\n    return f\"Invoice {number}\\n{pupil}: {lessons} piano lessons, {lessons * 28} EUR\\n\"\n"
     },
     {
      "path": "billing/archive.py",
      "content": "def load_invoice(number):\n    with open(f\"out/{number}.txt\") as f:\n        return f.read()\n\n\ndef file_away(number, text):\n    with open(f\"out/{number}.txt\", \"w\") as f:\n        f.write(text)\n"
     },
     {
      "path": "billing/numbers.py",
      "content": "def next_number(issued):\n    return max(issued, default=0) + 1\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/everyday-26.sh\""
 }
}
