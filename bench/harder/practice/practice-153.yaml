{
 "task_id": "practice-153",
 "description": "A small command job (bash).",
 "tags": [
  "command",
  "bash",
  "practice"
 ],
 "initial_prompt": "move the 2023 invoices into a new folder invoices/2023, the 2024 ones stay where they are",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-153.yaml\" 'invoices/2023*'"
  },
  {
   "type": "run_command",
   "description": "The file was moved intact",
   "command": "python3 \"$TASK_DIR/../check.py\" moved \"$TASK_DIR/practice-153.yaml\" invoices/2023-04-roof.txt invoices/2023/2023-04-roof.txt"
  },
  {
   "type": "run_command",
   "description": "The file was moved intact",
   "command": "python3 \"$TASK_DIR/../check.py\" moved \"$TASK_DIR/practice-153.yaml\" invoices/2023-09-gutter.txt invoices/2023/2023-09-gutter.txt"
  },
  {
   "type": "run_command",
   "description": "The file was moved intact",
   "command": "python3 \"$TASK_DIR/../check.py\" moved \"$TASK_DIR/practice-153.yaml\" invoices/2023-12-porch.txt invoices/2023/2023-12-porch.txt"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "invoices/2023-04-roof.txt",
      "content": "Invoice 2023-04-roof\n"
     },
     {
      "path": "invoices/2023-09-gutter.txt",
      "content": "Invoice 2023-09-gutter\n"
     },
     {
      "path": "invoices/2023-12-porch.txt",
      "content": "Invoice 2023-12-porch\n"
     },
     {
      "path": "invoices/2024-01-fence.txt",
      "content": "Invoice 2024-01-fence\n"
     },
     {
      "path": "invoices/2024-03-shed.txt",
      "content": "Invoice 2024-03-shed\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-153.sh\""
 }
}
