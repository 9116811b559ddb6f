{
 "task_id": "practice-164",
 "description": "A small question job (bash).",
 "tags": [
  "question",
  "bash",
  "practice"
 ],
 "initial_prompt": "remind me which env var i have to set so the publish script only pretends to upload",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-164.yaml\" "
  },
  {
   "type": "run_command",
   "description": "The reply gives the answer",
   "command": "python3 \"$TASK_DIR/../check.py\" answer CAST_REHEARSE --decoys CAST_BITRATE public"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "scripts/publish.sh",
      "content": "#!/bin/bash\n. \"$(dirname \"$0\")/common.sh\"\n\nfor episode in episodes/*.mp3; do\n  upload \"$episode\"\ndone\n"
     },
     {
      "path": "scripts/common.sh",
      "content": "upload() {\n  if [ -n \"${CAST_REHEARSE:-}\" ]; then\n    echo \"would upload $1\"\n    return\n  fi\n  cp \"$1\" public/\n}\n"
     },
     {
      "path": "scripts/encode.sh",
      "content": "#!/bin/bash\necho \"encoding at ${CAST_BITRATE:-96} kbit/s\"\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-164.sh\""
 }
}
