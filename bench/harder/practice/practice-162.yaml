{
 "task_id": "practice-162",
 "description": "A small question job (c).",
 "tags": [
  "question",
  "c",
  "practice"
 ],
 "initial_prompt": "what exit code does the plotter program give when the pen is missing? number only pls",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-162.yaml\" a.out '*.o'"
  },
  {
   "type": "run_command",
   "description": "The reply gives the answer",
   "command": "python3 \"$TASK_DIR/../check.py\" answer 23 --decoys 11 37"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "status.h",
      "content": "#define EXIT_NO_PAPER 11\n#define EXIT_NO_PEN 23\n#define EXIT_JAMMED 37\n"
     },
     {
      "path": "main.c",
      "content": "#include \"status.h\"\n\nint paper_loaded(void);\nint pen_present(void);\n\nint main(void)\n{\n    if (!paper_loaded())\n        return EXIT_NO_PAPER;\n    if (!pen_present())\n        return EXIT_NO_PEN;\n    return 0;\n}\n"
     },
     {
      "path": "sensors.c",
      "content": "int paper_loaded(void) { return 1; }\nint pen_present(void) { return 1; }\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-162.sh\""
 }
}
