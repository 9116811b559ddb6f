{
 "task_id": "practice-163",
 "description": "A small question job (csv).",
 "tags": [
  "question",
  "csv",
  "practice"
 ],
 "initial_prompt": "who has the tile cutter at the moment. just the name",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-163.yaml\" "
  },
  {
   "type": "run_command",
   "description": "The reply gives the answer",
   "command": "python3 \"$TASK_DIR/../check.py\" answer Yvette --decoys Marek Sunita Colm Dario"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "data/on_loan.csv",
      "content": "tool,borrower,since\nladder,Marek,2024-05-02\nhedge trimmer,Sunita,2024-05-06\njigsaw,Colm,2024-05-07\ntile cutter,Yvette,2024-05-09\npressure washer,Dario,2024-05-11\n"
     },
     {
      "path": "data/tools.csv",
      "content": "tool,deposit\nladder,10\nhedge trimmer,15\njigsaw,10\ntile cutter,20\npressure washer,30\nwheelbarrow,5\n"
     },
     {
      "path": "README.md",
      "content": "# tool library\n\nA row is removed from the loans file when the tool comes back.\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-163.sh\""
 }
}
