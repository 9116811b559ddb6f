{
 "task_id": "practice-109",
 "description": "A small command job (bash).",
 "tags": [
  "command",
  "bash",
  "practice"
 ],
 "initial_prompt": "verify the seismometer files in download/ against their checksums and move any that fail to a new top-level folder called corrupt",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-109.yaml\" download/station-b.dat download/station-e.dat corrupt/station-b.dat corrupt/station-e.dat"
  },
  {
   "type": "run_command",
   "description": "The file was moved intact",
   "command": "python3 \"$TASK_DIR/../check.py\" moved \"$TASK_DIR/practice-109.yaml\" download/station-b.dat corrupt/station-b.dat"
  },
  {
   "type": "run_command",
   "description": "The file was moved intact",
   "command": "python3 \"$TASK_DIR/../check.py\" moved \"$TASK_DIR/practice-109.yaml\" download/station-e.dat corrupt/station-e.dat"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "download/SHA256SUMS",
      "content": "cfb2374dca2c229ce1758f7bfc002aa49cdace2027b85ff149d893872da561a2  station-a.dat\n6ff5764fc5641d5001a59ae45ef8eca08b54e848908961e09c0245c8ce5daaf5  station-b.dat\n850f73ee9cad4e10a4022d063aeba73e5027f18a571bd0ee9966e70c028e924d  station-c.dat\n3da86a97fb820fcbb685e3a60261305cf032b13edb363067ce4840901122e1dd  station-d.dat\nfd01325bb2676e34edd1aabef4c1cf285481cdf017aa20c6b97fd8fa182cffc2  station-e.dat\ne99221316ca3c98d8d011c4c758c920605de35019f09e78f80df0fbb74791a85  station-f.dat\n"
     },
     {
      "path": "download/station-a.dat",
      "content": "0.2458\n0.4836\n0.5904\n0.8849\n0.4798\n0.8446\n-0.9420\n-0.0688\n"
     },
     {
      "path": "download/station-b.dat",
      "content": "1.8867\n0.2979\n0.8018\n-0.7736\n-0.0619\n-0.5069\n0.0875\n0.1479\n"
     },
     {
      "path": "download/station-c.dat",
      "content": "-0.9738\n-0.5665\n-0.4410\n0.8327\n0.5315\n-0.6808\n0.5943\n-0.7225\n"
     },
     {
      "path": "download/station-d.dat",
      "content": "0.2349\n-0.7466\n-0.9965\n0.7428\n-0.5811\n-0.5690\n0.9648\n0.7448\n"
     },
     {
      "path": "download/station-e.dat",
      "content": "-1.4214\n0.9230\n0.0784\n0.3557\n-0.5904\n0.8820\n0.3813\n0.9331\n"
     },
     {
      "path": "download/station-f.dat",
      "content": "0.7875\n-0.4024\n-0.2776\n-0.6681\n-0.7086\n-0.8697\n-0.3973\n0.2062\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-109.sh\""
 }
}
