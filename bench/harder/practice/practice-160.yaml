{
 "task_id": "practice-160",
 "description": "A small question job (javascript).",
 "tags": [
  "question",
  "javascript",
  "practice"
 ],
 "initial_prompt": "which function is it that strips the html tags out of comments? just need the name",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-160.yaml\" "
  },
  {
   "type": "run_command",
   "description": "The reply gives the answer",
   "command": "python3 \"$TASK_DIR/../check.py\" answer toPlain --decoys squeeze clipEnd"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "forum/text.js",
      "content": "function squeeze(text) {\n  return text.replace(/\\s+/g, ' ').trim();\n}\n\nfunction toPlain(text) {\n  return text.replace(/<[^>]*>/g, '');\n}\n\nfunction clipEnd(text) {\n  return text.slice(0, 280);\n}\n\nmodule.exports = { squeeze, toPlain, clipEnd };\n"
     },
     {
      "path": "forum/comments.js",
      "content": "const text = require('./text');\n\nconst steps = [text.toPlain, text.squeeze, text.clipEnd];\n\nmodule.exports = (body) => steps.reduce((value, step) => step(value), body);\n"
     },
     {
      "path": "forum/votes.js",
      "content": "module.exports = (post) => post.up - post.down;\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-160.sh\""
 }
}
