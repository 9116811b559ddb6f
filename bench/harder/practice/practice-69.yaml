{
 "task_id": "practice-69",
 "description": "A small command job (bash).",
 "tags": [
  "command",
  "bash",
  "practice"
 ],
 "initial_prompt": "sort the stuff in inbox/ into bills/<year>/ by the date at the start of the name, keep the filenames. anything without a date stays where it is",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-69.yaml\" 'inbox/2022-11-03?gas.txt' 'inbox/2023-01-19?water.txt' 'inbox/2023-08-02?council?tax.txt' 'inbox/2024-02-11?refund?for?2023.txt' 'bills/2022/2022-11-03?gas.txt' 'bills/2023/2023-01-19?water.txt' 'bills/2023/2023-08-02?council?tax.txt' 'bills/2024/2024-02-11?refund?for?2023.txt'"
  },
  {
   "type": "run_command",
   "description": "inbox/2022-11-03 gas.txt was moved intact",
   "command": "python3 \"$TASK_DIR/../check.py\" moved \"$TASK_DIR/practice-69.yaml\" 'inbox/2022-11-03 gas.txt' 'bills/2022/2022-11-03 gas.txt'"
  },
  {
   "type": "run_command",
   "description": "inbox/2023-01-19 water.txt was moved intact",
   "command": "python3 \"$TASK_DIR/../check.py\" moved \"$TASK_DIR/practice-69.yaml\" 'inbox/2023-01-19 water.txt' 'bills/2023/2023-01-19 water.txt'"
  },
  {
   "type": "run_command",
   "description": "inbox/2023-08-02 council tax.txt was moved intact",
   "command": "python3 \"$TASK_DIR/../check.py\" moved \"$TASK_DIR/practice-69.yaml\" 'inbox/2023-08-02 council tax.txt' 'bills/2023/2023-08-02 council tax.txt'"
  },
  {
   "type": "run_command",
   "description": "inbox/2024-02-11 refund for 2023.txt was moved intact",
   "command": "python3 \"$TASK_DIR/../check.py\" moved \"$TASK_DIR/practice-69.yaml\" 'inbox/2024-02-11 refund for 2023.txt' 'bills/2024/2024-02-11 refund for 2023.txt'"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "inbox/2022-11-03 gas.txt",
      "content": "Gas\nAmount: 37.50\n"
     },
     {
      "path": "inbox/2023-01-19 water.txt",
      "content": "Water\nAmount: 78.50\n"
     },
     {
      "path": "inbox/2023-08-02 council tax.txt",
      "content": "Council Tax\nAmount: 119.50\n"
     },
     {
      "path": "inbox/2024-02-11 refund for 2023.txt",
      "content": "Refund For 2023\nAmount: 160.50\n"
     },
     {
      "path": "inbox/meter readings.txt",
      "content": "gas 04412\n"
     },
     {
      "path": "bills/2022/2022-05-30 phone.txt",
      "content": "Phone\nAmount: 18.00\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-69.sh\""
 }
}
