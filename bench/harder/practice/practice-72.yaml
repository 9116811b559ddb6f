{
 "task_id": "practice-72",
 "description": "A small question job (ini).",
 "tags": [
  "question",
  "ini",
  "practice"
 ],
 "initial_prompt": "what timeout does the worker actually end up with when started by start-prod.sh? just the number",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-72.yaml\""
  },
  {
   "type": "run_command",
   "description": "The reply gives the answer",
   "command": "python3 \"$TASK_DIR/../check.py\" answer 75 --decoys 30 120 90 15 10"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "start-prod.sh",
      "content": "#!/bin/sh\nexport THUMBS_ENV=prod\nexport THUMB_TIMEOUT=120\nexport THUMBS_THREADS=8\nexec python3 worker.py\n"
     },
     {
      "path": "worker.py",
      "content": "from settings import load\n\nif __name__ == \"__main__\":\n    print(\"thumbnail worker ready with\", load()[\"threads\"], \"threads\")\n"
     },
     {
      "path": "settings.py",
      "content": "import configparser\nimport os\n\n\ndef load():\n    parser = configparser.ConfigParser()\n    env = os.environ.get(\"THUMBS_ENV\", \"dev\")\n    parser.read([\"conf/base.ini\", f\"conf/{env}.ini\", \"conf/site.ini\"])\n    return {key: os.environ.get(f\"THUMBS_{key.upper()}\", value) for key, value in parser[\"worker\"].items()}\n"
     },
     {
      "path": "conf/base.ini",
      "content": "[worker]\ntimeout = 30\nthreads = 2\n"
     },
     {
      "path": "conf/prod.ini",
      "content": "[worker]\ntimeout = 75\n\n[web]\ntimeout = 10\n"
     },
     {
      "path": "conf/site.ini",
      "content": "[worker]\n; timeout = 90\nthreads = 4\n\n[web]\ntimeout = 15\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-72.sh\""
 }
}
