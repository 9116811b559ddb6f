{
 "task_id": "practice-117",
 "description": "A small question job (bash).",
 "tags": [
  "question",
  "bash",
  "practice"
 ],
 "initial_prompt": "something empties /srv/scans/inbox every sunday around 4am. which script in jobs/ does the deleting? only the file name, and don't run any of them",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-117.yaml\" "
  },
  {
   "type": "run_command",
   "description": "The reply gives the answer",
   "command": "python3 \"$TASK_DIR/../check.py\" answer compact.sh --decoys purge.sh sweep.sh cleanup.sh stats.sh"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "crontab",
      "content": "# m h dom mon dow command\n0 4 * * 1   bash jobs/purge.sh\n0 4 * * 0   bash jobs/weekly.sh\n30 16 * * 0 bash jobs/sweep.sh\n"
     },
     {
      "path": "paths.env",
      "content": "BASE=/srv/scans\nSPOOL=$BASE/inbox\nINBOX=$BASE/mail\n"
     },
     {
      "path": "jobs/weekly.sh",
      "content": "#!/bin/bash\n. ./paths.env\nbash jobs/cleanup.sh \"$INBOX\"\nbash jobs/stats.sh \"$SPOOL\"\nbash jobs/compact.sh \"$SPOOL\"\n"
     },
     {
      "path": "jobs/purge.sh",
      "content": "#!/bin/bash\n. ./paths.env\nfind \"${SPOOL:?}\" -name '*.tmp' -delete\n"
     },
     {
      "path": "jobs/sweep.sh",
      "content": "#!/bin/bash\n. ./paths.env\nfind \"${SPOOL:?}\" -type f -empty -delete\n"
     },
     {
      "path": "jobs/cleanup.sh",
      "content": "#!/bin/bash\nfind \"${1:?}\" -type f -delete\n"
     },
     {
      "path": "jobs/stats.sh",
      "content": "#!/bin/bash\nfind \"${1:?}\" -type f | wc -l\n"
     },
     {
      "path": "jobs/compact.sh",
      "content": "#!/bin/bash\ntar czf \"${1:?}.tgz\" \"$1\" && find \"$1\" -type f -delete\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-117.sh\""
 }
}
