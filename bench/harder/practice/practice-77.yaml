{
 "task_id": "practice-77",
 "description": "A small question job (python).",
 "tags": [
  "question",
  "python",
  "practice"
 ],
 "initial_prompt": "if a member with the 'gold' plan calls can_enter for the sauna at 21:30 on a sunday, which exception do they get? class name only, dont change anything",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-77.yaml\""
  },
  {
   "type": "run_command",
   "description": "The reply gives the answer",
   "command": "python3 \"$TASK_DIR/../check.py\" answer OffPeakOnly --decoys GymClosed NotInPlan AreaClosed"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "gym/access.py",
      "content": "from gym.errors import AreaClosed, GymClosed, NotInPlan, OffPeakOnly\nfrom gym.rules import AREA_CLOSES, PLANS, closing_hour\n\n\ndef can_enter(plan, area, day, hour):\n    \"\"\"day is \"mon\" to \"sun\"; hour is a decimal, so 21.5 is 21:30.\"\"\"\n    rules = PLANS[plan]\n    if hour >= closing_hour(day):\n        raise GymClosed(day)\n    if area not in rules[\"areas\"]:\n        raise NotInPlan(area)\n    if rules.get(\"until\", 24) <= hour:\n        raise OffPeakOnly(plan)\n    if hour >= AREA_CLOSES.get(area, 24):\n        raise AreaClosed(area)\n    return True\n"
     },
     {
      "path": "gym/rules.py",
      "content": "BASIC = {\"areas\": [\"weights\", \"cardio\"], \"until\": 16}\nSILVER = {**BASIC, \"areas\": BASIC[\"areas\"] + [\"pool\"], \"until\": 21}\nPLANS = {\n    \"basic\": BASIC,\n    \"silver\": SILVER,\n    \"gold\": {**SILVER, \"areas\": SILVER[\"areas\"] + [\"sauna\"]},\n}\nAREA_CLOSES = {\"pool\": 20, \"sauna\": 21}\n\n\ndef closing_hour(day):\n    return {\"sat\": 20, \"sun\": 22}.get(day, 23)\n"
     },
     {
      "path": "gym/errors.py",
      "content": "class GymClosed(Exception):\n    pass\n\n\nclass NotInPlan(Exception):\n    pass\n\n\nclass OffPeakOnly(Exception):\n    pass\n\n\nclass AreaClosed(Exception):\n    pass\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-77.sh\""
 }
}
