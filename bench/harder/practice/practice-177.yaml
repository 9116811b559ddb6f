{
 "task_id": "practice-177",
 "description": "A small long-file job (bash).",
 "tags": [
  "long-file",
  "bash",
  "practice"
 ],
 "initial_prompt": "$ bash seeds.sh low\nseeds.sh: print_rwo: command not found\n(twice, and no list). the other commands work",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-177.yaml\" seeds.sh 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The rest of the file survived",
   "command": "python3 \"$TASK_DIR/../check.py\" kept \"$TASK_DIR/practice-177.yaml\" seeds.sh 83-89 4 8 13 19 23 27 34 38 44 54 61 73 82 90 100 104 114 126 139 143 151"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\neq(sh(\"bash seeds.sh low\").split(), [\"borlotti\", \"2\", \"leek\", \"3\"])\neq(sh(\"bash seeds.sh total\"), \"28\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "seeds.sh",
      "content": "#!/bin/bash\n# The seed swap's stock book. Rows are name,family,packets,year.\nset -u\n\nSTOCK=${STOCK:-\"$(dirname \"$0\")/stock.csv\"}\nLOW_MARK=3\nSHELF_YEARS=4\n\ndie() {\n  echo \"seeds: $*\" >&2\n  exit 1\n}\n\nneed_number() {\n  case \"$1\" in\n    '' | *[!0-9]*) die \"not a number: $1\" ;;\n  esac\n}\n\nhas_seed() {\n  cut -d, -f1 \"$STOCK\" | grep -qxF \"$1\"\n}\n\npackets_of() {\n  awk -F, -v name=\"$1\" '$1 == name { print $3 }' \"$STOCK\"\n}\n\nset_packets() {\n  local scratch\n  scratch=$(mktemp)\n  awk -F, -v OFS=, -v name=\"$1\" -v n=\"$2\" '$1 == name { $3 = n } 1' \"$STOCK\" > \"$scratch\"\n  mv \"$scratch\" \"$STOCK\"\n}\n\nprint_row() {\n  printf '%-14s %3d\\n' \"$1\" \"$2\"\n}\n\ncmd_list() {\n  sort \"$STOCK\" | while IFS=, read -r name _ packets _; do\n    print_row \"$name\" \"$packets\"\n  done\n}\n\ncmd_add() {\n  [ $# -eq 4 ] || die \"add needs a name, a family, packets and a year\"\n  need_number \"$3\"\n  need_number \"$4\"\n  if has_seed \"$1\"; then\n    die \"$1 is already listed\"\n  fi\n  echo \"$1,$2,$3,$4\" >> \"$STOCK\"\n}\n\ncmd_give() {\n  [ $# -eq 2 ] || die \"give needs a name and a number\"\n  has_seed \"$1\" || die \"no such seed: $1\"\n  need_number \"$2\"\n  set_packets \"$1\" $(($(packets_of \"$1\") + $2))\n}\n\ncmd_take() {\n  [ $# -eq 2 ] || die \"take needs a name and a number\"\n  has_seed \"$1\" || die \"no such seed: $1\"\n  need_number \"$2\"\n  local left\n  left=$(($(packets_of \"$1\") - $2))\n  if [ \"$left\" -lt 0 ]; then\n    die \"only $(packets_of \"$1\") left\"\n  fi\n  set_packets \"$1\" \"$left\"\n}\n\ncmd_family() {\n  [ $# -eq 1 ] || die \"family needs a name\"\n  while IFS=, read -r name family packets _; do\n    if [ \"$family\" = \"$1\" ]; then\n      print_row \"$name\" \"$packets\"\n    fi\n  done < \"$STOCK\"\n}\n\ncmd_low() {\n  while IFS=, read -r name _ packets _; do\n    if [ \"$packets\" -le \"$LOW_MARK\" ]; then\n      print_rwo \"$name\" \"$packets\"\n    fi\n  done < \"$STOCK\"\n}\n\ncmd_stale() {\n  local now=${1:-$(date +%Y)}\n  need_number \"$now\"\n  while IFS=, read -r name _ _ year; do\n    if [ $((now - year)) -gt \"$SHELF_YEARS\" ]; then\n      echo \"$name, saved in $year\"\n    fi\n  done < \"$STOCK\"\n}\n\ncmd_total() {\n  awk -F, '{ sum += $3 } END { print sum + 0 }' \"$STOCK\"\n}\n\ncmd_label() {\n  [ $# -eq 1 ] || die \"label needs a name\"\n  has_seed \"$1\" || die \"no such seed: $1\"\n  awk -F, -v name=\"$1\" '$1 == name {\n    print toupper($1)\n    print \"Family: \" $2\n    print \"Saved:  \" $4\n  }' \"$STOCK\"\n}\n\ncmd_check() {\n  local number=0 bad=0 line\n  while read -r line; do\n    number=$((number + 1))\n    if ! [[ $line =~ ^[^,]+,[^,]+,[0-9]+,[0-9]{4}$ ]]; then\n      echo \"line $number is malformed\"\n      bad=1\n    fi\n  done < \"$STOCK\"\n  return \"$bad\"\n}\n\ncmd_help() {\n  echo \"usage: seeds.sh COMMAND\"\n  echo \"  list                          everything in stock\"\n  echo \"  add NAME FAMILY PACKETS YEAR  a new variety\"\n  echo \"  give NAME N, take NAME N      packets in and out\"\n  echo \"  family NAME                   one plant family\"\n  echo \"  low                           what is running out\"\n  echo \"  stale [YEAR]                  what is too old to sow\"\n  echo \"  total                         the number of packets\"\n  echo \"  label NAME                    text for an envelope\"\n  echo \"  check                         look for broken rows\"\n}\n\n[ -f \"$STOCK\" ] || die \"cannot find $STOCK\"\ncommand=${1:-help}\n[ $# -gt 0 ] && shift\n\ncase \"$command\" in\n  list | add | give | take | family | low | stale | total | label | check | help)\n    \"cmd_$command\" \"$@\"\n    ;;\n  *)\n    die \"unknown command: $command\"\n    ;;\nesac\n"
     },
     {
      "path": "stock.csv",
      "content": "kale,brassica,9,2023\nborlotti,legume,2,2022\nradish,brassica,14,2019\nleek,allium,3,2024\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-177.sh\""
 }
}
