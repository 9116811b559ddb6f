{
 "task_id": "everyday-27",
 "description": "A small question job (data).",
 "tags": [
  "question",
  "data",
  "everyday"
 ],
 "initial_prompt": "how many rabbits do we have on the animal list, number only pls",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/everyday-27.yaml\" "
  },
  {
   "type": "run_command",
   "description": "The reply gives the answer",
   "command": "python3 \"$TASK_DIR/../check.py\" answer 8 --decoys 7 9 90"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "data/animals.csv",
      "content": "id,species,pen\nA200,cat,N\nA201,dog,S\nA202,cat,E\nA203,dog,W\nA204,dog,N\nA205,ferret,S\nA206,dog,E\nA207,rabbit,W\nA208,dog,N\nA209,cat,S\nA210,ferret,E\nA211,ferret,W\nA212,dog,N\nA213,ferret,S\nA214,cat,E\nA215,cat,W\nA216,rabbit,N\nA217,cat,S\nA218,dog,E\nA219,dog,W\nA220,cat,N\nA221,cat,S\nA222,dog,E\nA223,cat,W\nA224,dog,N\nA225,dog,S\nA226,ferret,E\nA227,dog,W\nA228,rabbit,N\nA229,dog,S\nA230,cat,E\nA231,ferret,W\nA232,ferret,N\nA233,dog,S\nA234,ferret,E\nA235,cat,W\nA236,cat,N\nA237,rabbit,S\nA238,cat,E\nA239,dog,W\nA240,dog,N\nA241,cat,S\nA242,cat,E\nA243,dog,W\nA244,cat,N\nA245,dog,S\nA246,dog,E\nA247,ferret,W\nA248,dog,N\nA249,rabbit,S\nA250,dog,E\nA251,cat,W\nA252,ferret,N\nA253,ferret,S\nA254,dog,E\nA255,ferret,W\nA256,cat,N\nA257,cat,S\nA258,rabbit,E\nA259,cat,W\nA260,dog,N\nA261,dog,S\nA262,cat,E\nA263,cat,W\nA264,dog,N\nA265,cat,S\nA266,dog,E\nA267,dog,W\nA268,ferret,N\nA269,dog,S\nA270,rabbit,E\nA271,dog,W\nA272,cat,N\nA273,ferret,S\nA274,ferret,E\nA275,dog,W\nA276,ferret,N\nA277,cat,S\nA278,cat,E\nA279,rabbit,W\nA280,cat,N\nA281,dog,S\nA282,dog,E\nA283,cat,W\nA284,cat,N\nA285,dog,S\nA286,cat,E\nA287,dog,W\nA288,dog,N\nA289,ferret,S\n"
     },
     {
      "path": "data/volunteers.csv",
      "content": "name,day\nMarta,monday\nLev,friday\n"
     },
     {
      "path": "README.md",
      "content": "# Shelter records\n\nThe lists are in `data/`.\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/everyday-27.sh\""
 }
}
