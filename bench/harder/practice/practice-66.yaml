{
 "task_id": "practice-66",
 "description": "A small long-file job (bash).",
 "tags": [
  "long-file",
  "bash",
  "practice"
 ],
 "initial_prompt": "podcast.sh slug \"Ep. 12: What's Next?!\" gives ep--12--what-s-next-- . I want ep-12-whats-next (apostrophes dropped, no doubled dashes, none at the start or end)",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-66.yaml\" podcast.sh"
  },
  {
   "type": "run_command",
   "description": "The rest of the file survived",
   "command": "python3 \"$TASK_DIR/../check.py\" kept \"$TASK_DIR/practice-66.yaml\" podcast.sh 63-68"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\nfrom unittest import TestCase\nraises = TestCase().assertRaises\nscratch = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", scratch.name + \"/project\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p).read()\ndef write(p, text):\n    with open(p, \"w\") as f: f.write(text)\ndef sh(c, stdin=\"\"): return subprocess.run([\"bash\", \"-c\", c], input=stdin, capture_output=True, text=True, timeout=30)\ndef out(c, stdin=\"\"):\n    r = sh(c, stdin)\n    assert r.returncode == 0, r\n    return r.stdout.strip()\ndef js(code): out(\"node -\", \"const assert = require('assert'), eq = assert.deepStrictEqual;\" + code)\ndef same(got, want): assert got == want, (got, want)\nimport shlex\nfor a, b in ((\"Ep. 12: What's Next?!\", \"ep-12-whats-next\"), (\"...And We're -- Back\", \"and-were-back\"), (\"plain\", \"plain\")):\n    same(out(\"bash podcast.sh slug \" + shlex.quote(a)), b)\nsame(out(\"bash podcast.sh url 'A & B'\"), \"https://example.org/nightshift/a-b.mp3\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "show.conf",
      "content": "SHOW_TITLE=\"Night Shift Radio\"\nBASE_URL=\"https://example.org/nightshift\"\nBITRATE=128\n"
     },
     {
      "path": "podcast.sh",
      "content": "#!/bin/bash\n# Odd jobs for publishing the show. Usage: bash podcast.sh COMMAND [ARGS]\nset -eu\n. \"$(dirname \"$0\")/show.conf\"\n\ndie() {\n  echo \"podcast: $*\" >&2\n  exit 1\n}\n\nneed_file() {\n  [ -f \"$1\" ] || die \"no such file: $1\"\n}\n\nxml_escape() {\n  sed 's/&/\\&amp;/g; s/</\\&lt;/g; s/>/\\&gt;/g'\n}\n\ncmd_seconds() {\n  local total=0 part parts\n  IFS=: read -ra parts <<< \"$1\"\n  for part in \"${parts[@]}\"; do\n    total=$((total * 60 + 10#$part))\n  done\n  echo \"$total\"\n}\n\ncmd_clock() {\n  printf '%02d:%02d:%02d\\n' $(($1 / 3600)) $(($1 / 60 % 60)) $(($1 % 60))\n}\n\ncmd_size() {\n  local seconds\n  seconds=$(cmd_seconds \"$1\")\n  echo \"$((seconds * BITRATE / 8 / 1024)) MB\"\n}\n\ncmd_next() {\n  local last=0 file number\n  for file in episodes/[0-9]*.md; do\n    [ -e \"$file\" ] || continue\n    number=$(basename \"$file\" | cut -d- -f1)\n    last=$((10#$number))\n  done\n  printf '%03d\\n' $((last + 1))\n}\n\ncmd_title() {\n  need_file \"$1\"\n  sed -n 's/^# //p' \"$1\" | head -n 1\n}\n\ncmd_guests() {\n  need_file \"$1\"\n  sed -n 's/^Guests: //p' \"$1\" | tr ',' '\\n' | sed 's/^ *//'\n}\n\ncmd_hashtag() {\n  printf '#'\n  printf '%s' \"$1\" | tr '[:upper:]' '[:lower:]' | sed 's/[^a-z0-9]//g'\n  echo\n}\n\ncmd_slug() {\n  printf '%s' \"$1\" | tr '[:upper:]' '[:lower:]' | sed 's/[^a-z0-9]/-/g'\n  echo\n}\n\ncmd_url() {\n  echo \"$BASE_URL/$(cmd_slug \"$1\").mp3\"\n}\n\ncmd_chapters() {\n  need_file \"$1\"\n  grep -E '^[0-9]+:[0-9]{2} ' \"$1\" | while read -r stamp name; do\n    printf '%s\\t%s\\n' \"$(cmd_seconds \"$stamp\")\" \"$name\"\n  done\n}\n\ncmd_links() {\n  need_file \"$1\"\n  grep -oE 'https?://[^ )]+' \"$1\" | sort -u\n}\n\ncmd_readtime() {\n  need_file \"$1\"\n  local words\n  words=$(wc -w < \"$1\")\n  cmd_clock $((words * 60 / 150))\n}\n\ncmd_lint() {\n  local status=0\n  if [ -z \"$(cmd_title \"$1\")\" ]; then\n    echo \"missing title\"\n    status=1\n  fi\n  if grep -q 'TBD' \"$1\"; then\n    echo \"unfinished notes\"\n    status=1\n  fi\n  return $status\n}\n\ncmd_item() {\n  local title\n  title=$(cmd_title \"$1\")\n  echo \"<item>\"\n  echo \"  <title>$(echo \"$title\" | xml_escape)</title>\"\n  echo \"  <enclosure url=\\\"$(cmd_url \"$title\")\\\" type=\\\"audio/mpeg\\\"/>\"\n  echo \"</item>\"\n}\n\ncmd_feed() {\n  local file\n  echo '<rss version=\"2.0\"><channel>'\n  echo \"<title>$(echo \"$SHOW_TITLE\" | xml_escape)</title>\"\n  for file in \"$@\"; do\n    cmd_item \"$file\"\n  done\n  echo '</channel></rss>'\n}\n\ncmd_adbreaks() {\n  local length\n  length=$(cmd_seconds \"$1\")\n  if [ \"$length\" -lt 1200 ]; then\n    echo \"none\"\n    return\n  fi\n  cmd_clock $((length / 3))\n  cmd_clock $((length * 2 / 3))\n}\n\ncmd_announce() {\n  echo \"New on $SHOW_TITLE: $1\"\n  cmd_url \"$1\"\n  cmd_hashtag \"$SHOW_TITLE\"\n}\n\ncmd_help() {\n  echo \"commands:\"\n  declare -F | sed -n 's/^declare -f cmd_/  /p'\n}\n\ncommand=${1:-help}\n[ $# -eq 0 ] || shift\nif ! declare -F \"cmd_$command\" > /dev/null; then\n  die \"unknown command: $command\"\nfi\n\"cmd_$command\" \"$@\"\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-66.sh\""
 }
}
