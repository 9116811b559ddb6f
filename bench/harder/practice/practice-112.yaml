{
 "task_id": "practice-112",
 "description": "A small question job (python).",
 "tags": [
  "question",
  "python",
  "practice"
 ],
 "initial_prompt": "what db pool size does the mailer really end up with in production? just the number",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-112.yaml\" "
  },
  {
   "type": "run_command",
   "description": "The reply gives the answer",
   "command": "python3 \"$TASK_DIR/../check.py\" answer 37 --decoys 43 32 38 50 9"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "settings.py",
      "content": "import configparser\nimport os\n\n\ndef load():\n    config = configparser.ConfigParser()\n    config.read([\"conf/base.ini\", f\"conf/{os.environ.get('STAGE', 'dev')}.ini\", \"conf/site.ini\"])\n    return config\n\n\ndef pool_size():\n    config = load()\n    per_worker = config.getint(\"db\", \"connections_per_worker\")\n    workers = int(os.environ.get(\"WORKERS\", config.get(\"mailer\", \"workers\")))\n    return min(per_worker * workers + config.getint(\"db\", \"spare\"), config.getint(\"db\", \"cap\"))\n"
     },
     {
      "path": "conf/base.ini",
      "content": "[db]\nconnections_per_worker = 2\nspare = 1\ncap = 50\n\n[mailer]\nworkers = 4\n"
     },
     {
      "path": "conf/live.ini",
      "content": "[db]\nconnections_per_worker = 5\nspare = 8\n\n[mailer]\nworkers = 6\n"
     },
     {
      "path": "conf/site.ini",
      "content": "[db]\nspare = 2\n; cap = 30\n"
     },
     {
      "path": "deploy/mailer-production.service",
      "content": "[Service]\nEnvironment=STAGE=live\nEnvironment=WORKERS=7\nExecStart=/usr/bin/python3 -m mailer\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-112.sh\""
 }
}
