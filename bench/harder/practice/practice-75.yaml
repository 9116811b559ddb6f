{
 "task_id": "practice-75",
 "description": "A small question job (sql).",
 "tags": [
  "question",
  "sql",
  "practice"
 ],
 "initial_prompt": "Which courier has ridden the most km in total? Cancelled jobs dont count. First name only please",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-75.yaml\""
  },
  {
   "type": "run_command",
   "description": "The reply gives the answer",
   "command": "python3 \"$TASK_DIR/../check.py\" answer Jonas --decoys Lars Mirela Keiko Imani"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "dump/couriers.sql",
      "content": "CREATE TABLE couriers (id INTEGER PRIMARY KEY, name TEXT);\nINSERT INTO couriers VALUES (1, 'Imani');\nINSERT INTO couriers VALUES (2, 'Jonas');\nINSERT INTO couriers VALUES (3, 'Keiko');\nINSERT INTO couriers VALUES (4, 'Lars');\nINSERT INTO couriers VALUES (5, 'Mirela');\n"
     },
     {
      "path": "dump/jobs.sql",
      "content": "CREATE TABLE jobs (id INTEGER PRIMARY KEY, courier_id INTEGER, km INTEGER, status TEXT);\nINSERT INTO jobs VALUES (1, 4, 14, 'done');\nINSERT INTO jobs VALUES (2, 4, 14, 'done');\nINSERT INTO jobs VALUES (3, 2, 4, 'done');\nINSERT INTO jobs VALUES (4, 4, 7, 'done');\nINSERT INTO jobs VALUES (5, 3, 3, 'done');\nINSERT INTO jobs VALUES (6, 1, 6, 'done');\nINSERT INTO jobs VALUES (7, 3, 2, 'done');\nINSERT INTO jobs VALUES (8, 2, 14, 'done');\nINSERT INTO jobs VALUES (9, 3, 13, 'done');\nINSERT INTO jobs VALUES (10, 4, 5, 'done');\nINSERT INTO jobs VALUES (11, 4, 16, 'cancelled');\nINSERT INTO jobs VALUES (12, 4, 11, 'done');\nINSERT INTO jobs VALUES (13, 2, 5, 'done');\nINSERT INTO jobs VALUES (14, 3, 17, 'done');\nINSERT INTO jobs VALUES (15, 5, 2, 'done');\nINSERT INTO jobs VALUES (16, 5, 13, 'done');\nINSERT INTO jobs VALUES (17, 5, 2, 'done');\nINSERT INTO jobs VALUES (18, 1, 10, 'done');\nINSERT INTO jobs VALUES (19, 2, 13, 'done');\nINSERT INTO jobs VALUES (20, 5, 19, 'done');\nINSERT INTO jobs VALUES (21, 2, 8, 'done');\nINSERT INTO jobs VALUES (22, 4, 9, 'done');\nINSERT INTO jobs VALUES (23, 5, 17, 'done');\nINSERT INTO jobs VALUES (24, 1, 2, 'done');\nINSERT INTO jobs VALUES (25, 4, 10, 'done');\nINSERT INTO jobs VALUES (26, 5, 13, 'cancelled');\nINSERT INTO jobs VALUES (27, 3, 13, 'done');\nINSERT INTO jobs VALUES (28, 2, 5, 'done');\nINSERT INTO jobs VALUES (29, 4, 8, 'done');\nINSERT INTO jobs VALUES (30, 2, 17, 'done');\nINSERT INTO jobs VALUES (31, 4, 13, 'done');\nINSERT INTO jobs VALUES (32, 1, 14, 'done');\nINSERT INTO jobs VALUES (33, 4, 7, 'cancelled');\nINSERT INTO jobs VALUES (34, 3, 4, 'cancelled');\nINSERT INTO jobs VALUES (35, 4, 14, 'done');\nINSERT INTO jobs VALUES (36, 2, 7, 'done');\nINSERT INTO jobs VALUES (37, 1, 6, 'cancelled');\nINSERT INTO jobs VALUES (38, 2, 17, 'done');\nINSERT INTO jobs VALUES (39, 2, 19, 'done');\nINSERT INTO jobs VALUES (40, 1, 2, 'done');\nINSERT INTO jobs VALUES (41, 5, 6, 'cancelled');\nINSERT INTO jobs VALUES (42, 2, 8, 'done');\nINSERT INTO jobs VALUES (43, 3, 8, 'done');\nINSERT INTO jobs VALUES (44, 5, 9, 'done');\nINSERT INTO jobs VALUES (45, 3, 19, 'cancelled');\nINSERT INTO jobs VALUES (46, 2, 3, 'done');\nINSERT INTO jobs VALUES (47, 4, 18, 'cancelled');\nINSERT INTO jobs VALUES (48, 5, 6, 'done');\nINSERT INTO jobs VALUES (49, 5, 18, 'done');\nINSERT INTO jobs VALUES (50, 4, 7, 'done');\nINSERT INTO jobs VALUES (51, 2, 7, 'done');\nINSERT INTO jobs VALUES (52, 4, 5, 'done');\nINSERT INTO jobs VALUES (53, 3, 18, 'cancelled');\nINSERT INTO jobs VALUES (54, 1, 19, 'done');\nINSERT INTO jobs VALUES (55, 2, 8, 'done');\nINSERT INTO jobs VALUES (56, 1, 5, 'cancelled');\nINSERT INTO jobs VALUES (57, 5, 2, 'done');\nINSERT INTO jobs VALUES (58, 4, 12, 'done');\nINSERT INTO jobs VALUES (59, 3, 16, 'cancelled');\nINSERT INTO jobs VALUES (60, 5, 9, 'done');\nINSERT INTO jobs VALUES (61, 4, 140, 'cancelled');\n"
     },
     {
      "path": "README.md",
      "content": "# Pedal Post\n\nNightly SQLite dump of the dispatch database.\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-75.sh\""
 }
}
