{
 "task_id": "everyday-28",
 "description": "A small question job (c).",
 "tags": [
  "question",
  "c",
  "everyday"
 ],
 "initial_prompt": "my laser cutter job quit with exit code 5, whats the name of the error constant for that (name only)",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/everyday-28.yaml\" a.out '*.o'"
  },
  {
   "type": "run_command",
   "description": "The reply gives the answer",
   "command": "python3 \"$TASK_DIR/../check.py\" answer ST_NO_AIRFLOW --decoys ST_TOO_HOT ST_LID_OPEN ST_OUT_OF_BOUNDS ST_BAD_FILE"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "include/status.h",
      "content": "#define ST_OK 0\n#define ST_BAD_FILE 2\n#define ST_LID_OPEN 3\n#define ST_TOO_HOT 4\n#define ST_NO_AIRFLOW 5\n#define ST_OUT_OF_BOUNDS 6\n"
     },
     {
      "path": "include/sensors.h",
      "content": "#define MAX_TUBE_TEMP 35\n\nint lid_closed(void);\nint tube_temp(void);\nint fan_rpm(void);\n"
     },
     {
      "path": "src/preflight.c",
      "content": "#include \"sensors.h\"\n#include \"status.h\"\n\nint preflight(void)\n{\n    if (!lid_closed())\n        return ST_LID_OPEN;\n    if (tube_temp() > MAX_TUBE_TEMP)\n        return ST_TOO_HOT;\n    if (fan_rpm() == 0)\n        return ST_NO_AIRFLOW;\n    return ST_OK;\n}\n"
     },
     {
      "path": "src/main.c",
      "content": "int preflight(void);\n\nint main(void)\n{\n    return preflight();\n}\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/everyday-28.sh\""
 }
}
