{
 "task_id": "everyday-20",
 "description": "A small long-file job (bash).",
 "tags": [
  "long-file",
  "bash",
  "everyday"
 ],
 "initial_prompt": "searching my journal is case sensitive, `search lisbon` finds nothing but `search Lisbon` does. make search ignore case",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/everyday-20.yaml\" journal.sh 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The rest of the file survived",
   "command": "python3 \"$TASK_DIR/../check.py\" kept \"$TASK_DIR/everyday-20.yaml\" journal.sh 65-68"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\neq([run(\"bash journal.sh search \" + t).stdout.strip() for t in (\"lisbon\", \"Lisbon\", \"RAIN\", \"porto\")], [\"2024-05-01\", \"2024-05-01\", \"2024-05-02\", \"\"])\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "entries/2024-05-01.md",
      "content": "Landed in Lisbon. #travel\n"
     },
     {
      "path": "entries/2024-05-02.md",
      "content": "Rain all day, read a book. #home\n"
     },
     {
      "path": "journal.sh",
      "content": "#!/bin/bash\n# A plain-text journal: one Markdown file a day.\nset -u\n\nDIR=\"${JOURNAL_DIR:-entries}\"\n\ndie() {\n  echo \"journal: $*\" >&2\n  exit 1\n}\n\ntoday() {\n  date +%F\n}\n\nentry_path() {\n  echo \"$DIR/$1.md\"\n}\n\nneed_date() {\n  [[ \"$1\" =~ ^[0-9]{4}-[0-9]{2}-[0-9]{2}$ ]] || die \"not a date: $1\"\n}\n\nneed_entry() {\n  need_date \"$1\"\n  [ -f \"$(entry_path \"$1\")\" ] || die \"no entry for $1\"\n}\n\nas_dates() {\n  sed 's|.*/||; s|\\.md$||' | sort\n}\n\ncmd_add() {\n  [ $# -gt 0 ] || die \"nothing to add\"\n  mkdir -p \"$DIR\"\n  echo \"$*\" >> \"$(entry_path \"$(today)\")\"\n}\n\ncmd_show() {\n  local day=\"${1:-$(today)}\"\n  need_entry \"$day\"\n  cat \"$(entry_path \"$day\")\"\n}\n\ncmd_list() {\n  find \"$DIR\" -maxdepth 1 -name '*.md' | as_dates\n}\n\ncmd_last() {\n  local day\n  day=$(cmd_list | tail -n 1)\n  [ -n \"$day\" ] || die \"the journal is empty\"\n  cmd_show \"$day\"\n}\n\ncmd_tags() {\n  grep -oh '#[A-Za-z]\\+' \"$DIR\"/*.md | sort -u\n}\n\ncmd_tagged() {\n  [ $# -eq 1 ] || die \"give one tag\"\n  grep -lw -- \"#$1\" \"$DIR\"/*.md | as_dates\n}\n\ncmd_search() {\n  [ $# -eq 1 ] || die \"give one search term\"\n  grep -lF -- \"$1\" \"$DIR\"/*.md | as_dates\n}\n\ncmd_stats() {\n  echo \"entries: $(cmd_list | wc -l)\"\n  echo \"words: $(cat \"$DIR\"/*.md | wc -w)\"\n}\n\ncmd_redate() {\n  [ $# -eq 2 ] || die \"give the old and the new date\"\n  need_entry \"$1\"\n  need_date \"$2\"\n  [ ! -e \"$(entry_path \"$2\")\" ] || die \"$2 already has an entry\"\n  mv \"$(entry_path \"$1\")\" \"$(entry_path \"$2\")\"\n}\n\ncmd_export() {\n  local day\n  for day in $(cmd_list); do\n    echo \"## $day\"\n    cmd_show \"$day\"\n    echo\n  done\n}\n\nusage() {\n  echo \"usage: journal.sh COMMAND [ARGS]\"\n  echo \"  add TEXT         add a line to today's entry\"\n  echo \"  show [DATE]      print an entry\"\n  echo \"  list, last       all dates, the latest entry\"\n  echo \"  tags, tagged T   all tags, the dates with a tag\"\n  echo \"  search TERM      the dates that mention TERM\"\n  echo \"  redate OLD NEW   move an entry\"\n  echo \"  stats, export\"\n}\n\ncommand=\"${1:-help}\"\n[ $# -gt 0 ] && shift\ncase \"$command\" in\n  add|show|list|last|tags|tagged|search|stats|redate|export) \"cmd_$command\" \"$@\" ;;\n  help) usage ;;\n  *) die \"unknown command: $command\" ;;\nesac\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/everyday-20.sh\""
 }
}
