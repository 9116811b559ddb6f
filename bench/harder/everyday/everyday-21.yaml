{
 "task_id": "everyday-21",
 "description": "A small command job (bash).",
 "tags": [
  "command",
  "bash",
  "everyday"
 ],
 "initial_prompt": "the .gpx files lying around in the top folder, put them in a new folder called rides",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/everyday-21.yaml\" coast-loop.gpx commute.gpx 'hill?repeats.gpx' rides/coast-loop.gpx rides/commute.gpx 'rides/hill?repeats.gpx'"
  },
  {
   "type": "run_command",
   "description": "The file was moved intact",
   "command": "python3 \"$TASK_DIR/../check.py\" moved \"$TASK_DIR/everyday-21.yaml\" coast-loop.gpx rides/coast-loop.gpx"
  },
  {
   "type": "run_command",
   "description": "The file was moved intact",
   "command": "python3 \"$TASK_DIR/../check.py\" moved \"$TASK_DIR/everyday-21.yaml\" commute.gpx rides/commute.gpx"
  },
  {
   "type": "run_command",
   "description": "The file was moved intact",
   "command": "python3 \"$TASK_DIR/../check.py\" moved \"$TASK_DIR/everyday-21.yaml\" 'hill repeats.gpx' 'rides/hill repeats.gpx'"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "coast-loop.gpx",
      "content": "<gpx><trk><name>Coast loop</name></trk></gpx>\n"
     },
     {
      "path": "commute.gpx",
      "content": "<gpx><trk><name>Commute</name></trk></gpx>\n"
     },
     {
      "path": "hill repeats.gpx",
      "content": "<gpx><trk><name>Hill repeats</name></trk></gpx>\n"
     },
     {
      "path": "bike-service.txt",
      "content": "Chain replaced at 3200 km.\n"
     },
     {
      "path": "totals.csv",
      "content": "month,km\napril,412\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/everyday-21.sh\""
 }
}
