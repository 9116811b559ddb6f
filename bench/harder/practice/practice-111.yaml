{
 "task_id": "practice-111",
 "description": "A small command job (bash).",
 "tags": [
  "command",
  "bash",
  "practice"
 ],
 "initial_prompt": "The board minutes don't sort properly. Could you rename them to just the date, so \"Board meeting 28.06.2024.txt\" becomes 2024-06-28.txt? Same folder. Thanks!",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-111.yaml\" 'minutes/Board?meeting?[0-9]*' minutes/2023-11-03.txt minutes/2024-01-12.txt minutes/2024-04-05.txt minutes/2024-06-28.txt minutes/2024-05-04.txt"
  },
  {
   "type": "run_command",
   "description": "The file was moved intact",
   "command": "python3 \"$TASK_DIR/../check.py\" moved \"$TASK_DIR/practice-111.yaml\" 'minutes/Board meeting 03.11.2023.txt' minutes/2023-11-03.txt"
  },
  {
   "type": "run_command",
   "description": "The file was moved intact",
   "command": "python3 \"$TASK_DIR/../check.py\" moved \"$TASK_DIR/practice-111.yaml\" 'minutes/Board meeting 12.01.2024.txt' minutes/2024-01-12.txt"
  },
  {
   "type": "run_command",
   "description": "The file was moved intact",
   "command": "python3 \"$TASK_DIR/../check.py\" moved \"$TASK_DIR/practice-111.yaml\" 'minutes/Board meeting 05.04.2024.txt' minutes/2024-04-05.txt"
  },
  {
   "type": "run_command",
   "description": "The file was moved intact",
   "command": "python3 \"$TASK_DIR/../check.py\" moved \"$TASK_DIR/practice-111.yaml\" 'minutes/Board meeting 28.06.2024.txt' minutes/2024-06-28.txt"
  },
  {
   "type": "run_command",
   "description": "The file was moved intact",
   "command": "python3 \"$TASK_DIR/../check.py\" moved \"$TASK_DIR/practice-111.yaml\" 'minutes/Board meeting 04.05.2024.txt' minutes/2024-05-04.txt"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "minutes/Board meeting 03.11.2023.txt",
      "content": "Minutes of meeting no. 31.\n"
     },
     {
      "path": "minutes/Board meeting 12.01.2024.txt",
      "content": "Minutes of meeting no. 32.\n"
     },
     {
      "path": "minutes/Board meeting 05.04.2024.txt",
      "content": "Minutes of meeting no. 33.\n"
     },
     {
      "path": "minutes/Board meeting 28.06.2024.txt",
      "content": "Minutes of meeting no. 34.\n"
     },
     {
      "path": "minutes/Board meeting 04.05.2024.txt",
      "content": "Minutes of meeting no. 35.\n"
     },
     {
      "path": "minutes/Board meeting template.txt",
      "content": "Present:\nApologies:\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-111.sh\""
 }
}
