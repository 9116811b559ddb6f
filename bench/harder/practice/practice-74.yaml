{
 "task_id": "practice-74",
 "description": "A small question job (c).",
 "tags": [
  "question",
  "c",
  "practice"
 ],
 "initial_prompt": "how many bytes is struct frame on this machine, with padding? number only",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-74.yaml\""
  },
  {
   "type": "run_command",
   "description": "The reply gives the answer",
   "command": "python3 \"$TASK_DIR/../check.py\" answer 36 --decoys 25 27 28 32 40 88"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "include/limits_can.h",
      "content": "#ifndef LIMITS_CAN_H\n#define LIMITS_CAN_H\n#ifdef CAN_FD\n#define PAYLOAD_MAX 64\n#else\n#define PAYLOAD_MAX 11\n#endif\n#endif\n"
     },
     {
      "path": "include/frame.h",
      "content": "#include <stdint.h>\n#include \"limits_can.h\"\n\nstruct stamp {\n    uint32_t seconds;\n    uint16_t millis;\n};\n\nstruct frame {\n    uint8_t flags;\n    uint32_t id;\n    uint8_t payload[PAYLOAD_MAX];\n    uint16_t crc;\n    struct stamp received;\n    uint8_t bus;\n};\n"
     },
     {
      "path": "frame.c",
      "content": "#include \"frame.h\"\n\nint frame_is_extended(const struct frame *f)\n{\n    return f->flags & 1;\n}\n"
     },
     {
      "path": "Makefile",
      "content": "CFLAGS = -Iinclude -O2\n\nframe.o: frame.c include/frame.h\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-74.sh\""
 }
}
