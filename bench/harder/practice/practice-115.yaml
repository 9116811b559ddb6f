{
 "task_id": "practice-115",
 "description": "A small question job (c).",
 "tags": [
  "question",
  "c",
  "practice"
 ],
 "initial_prompt": "how many bytes is one telemetry frame on the wire in the flight build? number only please",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-115.yaml\" size a.out '*.o'"
  },
  {
   "type": "run_command",
   "description": "The reply gives the answer",
   "command": "python3 \"$TASK_DIR/../check.py\" answer 33 --decoys 27 31 19 38"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "Makefile",
      "content": "bench: size.c frame.h\n\tcc -DCHANNELS=2 -DWITH_DEBUG -o size size.c\n\nflight: size.c frame.h\n\tcc -DCHANNELS=6 -DWITH_GPS -o size size.c\n"
     },
     {
      "path": "frame.h",
      "content": "#include <stdint.h>\n\n#ifndef CHANNELS\n#define CHANNELS 4\n#endif\n\nstruct __attribute__((packed)) frame {\n    uint8_t kind;\n    uint32_t millis;\n    int16_t adc[CHANNELS];\n#ifdef WITH_GPS\n    int32_t lat, lon;\n    uint16_t altitude;\n#endif\n#ifdef WITH_DEBUG\n    char note[16];\n#endif\n};\n\n#define SYNC_BYTES 2\n#define CRC_BYTES 4\n#define WIRE_BYTES (SYNC_BYTES + sizeof(struct frame) + CRC_BYTES)\n"
     },
     {
      "path": "size.c",
      "content": "#include <stdio.h>\n#include \"frame.h\"\n\nint main(void)\n{\n    printf(\"payload %zu\\n\", sizeof(struct frame));\n    return 0;\n}\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-115.sh\""
 }
}
