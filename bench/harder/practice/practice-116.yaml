{
 "task_id": "practice-116",
 "description": "A small question job (data).",
 "tags": [
  "question",
  "data",
  "practice"
 ],
 "initial_prompt": "How much does Birch Vets still owe us? Voided invoices don't count, and some were only part paid. Just the figure.",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-116.yaml\" "
  },
  {
   "type": "run_command",
   "description": "The reply gives the answer",
   "command": "python3 \"$TASK_DIR/../check.py\" answer 603 --decoys 1200 663 || python3 \"$TASK_DIR/../check.py\" answer 603.00 --decoys 1200 663"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "invoices.csv",
      "content": "invoice,client,amount,status\nINV-200,Birch Vets,48,sent\nINV-201,Alder Dental,138,sent\nINV-202,Birch Vets,132,sent\nINV-203,Birch Vets,60,void\nINV-204,Alder Dental,138,sent\nINV-205,Alder Dental,90,sent\nINV-206,Cedar Physio,24,sent\nINV-207,Birch Vets,42,sent\nINV-208,Birch Vets,132,sent\nINV-209,Cedar Physio,126,sent\nINV-210,Alder Dental,84,void\nINV-211,Cedar Physio,132,sent\nINV-212,Birch Vets,102,sent\nINV-213,Birch Vets,66,sent\nINV-214,Birch Vets,78,sent\nINV-215,Birch Vets,156,sent\nINV-216,Birch Vets,96,sent\nINV-217,Alder Dental,138,void\nINV-218,Cedar Physio,72,sent\nINV-219,Cedar Physio,78,sent\nINV-220,Birch Vets,72,sent\nINV-221,Birch Vets,24,sent\nINV-222,Birch Vets,78,sent\nINV-223,Birch Vets,78,sent\nINV-224,Alder Dental,114,void\nINV-225,Alder Dental,42,sent\nINV-226,Cedar Physio,138,sent\nINV-227,Birch Vets,66,sent\nINV-228,Birch Vets,30,sent\nINV-229,Alder Dental,180,sent\n"
     },
     {
      "path": "payments.csv",
      "content": "invoice,paid\nINV-201,138\nINV-202,132\nINV-205,90\nINV-206,12\nINV-207,42\nINV-209,63\nINV-211,132\nINV-213,66\nINV-214,78\nINV-215,78\nINV-218,36\nINV-219,78\nINV-221,12\nINV-222,78\nINV-223,78\nINV-225,42\nINV-226,138\nINV-227,33\nINV-229,180\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-116.sh\""
 }
}
