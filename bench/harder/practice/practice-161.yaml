{
 "task_id": "practice-161",
 "description": "A small question job (yaml).",
 "tags": [
  "question",
  "yaml",
  "practice"
 ],
 "initial_prompt": "what port is the wiki on in staging",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-161.yaml\" "
  },
  {
   "type": "run_command",
   "description": "The reply gives the answer",
   "command": "python3 \"$TASK_DIR/../check.py\" answer 7425 --decoys 9425 9310 7310"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "deploy/staging.yaml",
      "content": "services:\n  chat:\n    image: chat:2\n    port: 7310\n  wiki:\n    image: wiki:5\n    port: 7425\n"
     },
     {
      "path": "deploy/production.yaml",
      "content": "services:\n  chat:\n    image: chat:2\n    port: 9310\n  wiki:\n    image: wiki:4\n    port: 9425\n"
     },
     {
      "path": "README.md",
      "content": "# intranet\n\nOne file for each environment is in `deploy/`.\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-161.sh\""
 }
}
