{
 "task_id": "practice-110",
 "description": "A small command job (python).",
 "tags": [
  "command",
  "python",
  "practice"
 ],
 "initial_prompt": "I added a stop to stops.csv. regenerate the timetables, both the weekday and the sunday one (see readme)",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-110.yaml\" public/weekday.txt public/sunday.txt"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\neq(read(\"public/weekday.txt\").splitlines(), [\"Green 06:40 07:25 08:10\", \"Surgery 06:47 07:32 08:17\", \"Station 06:58 07:43 08:28\"])\neq(read(\"public/sunday.txt\").splitlines(), [\"Green 09:15 11:15 13:15\", \"Surgery 09:22 11:22 13:22\", \"Station 09:33 11:33 13:33\"])\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "README.md",
      "content": "# Village bus\n\nThe files in `public/` are generated; never edit them by hand.\n\n    python3 -m tools.timetable --first HH:MM --every MINUTES --out FILE\n\n| File | First bus | Every |\n|---|---|---|\n| public/weekday.txt | 06:40 | 45 min |\n| public/sunday.txt | 09:15 | 2 hours |\n| public/fair-day.txt | 10:00 | 20 min (last year's, keep as printed) |\n"
     },
     {
      "path": "tools/timetable.py",
      "content": "import argparse\nimport csv\n\nparser = argparse.ArgumentParser()\nparser.add_argument(\"--first\", default=\"08:00\")\nparser.add_argument(\"--every\", type=int, default=60)\nparser.add_argument(\"--out\", required=True)\nargs = parser.parse_args()\nhours, minutes = map(int, args.first.split(\":\"))\nwith open(\"stops.csv\") as stops, open(args.out, \"w\") as out:\n    for row in csv.DictReader(stops):\n        start = hours * 60 + minutes + int(row[\"offset\"])\n        times = [\"%02d:%02d\" % divmod(start + n * args.every, 60) for n in range(3)]\n        print(row[\"stop\"], *times, file=out)\n"
     },
     {
      "path": "stops.csv",
      "content": "stop,offset\nGreen,0\nSurgery,7\nStation,18\n"
     },
     {
      "path": "public/weekday.txt",
      "content": "Green 06:40 07:25 08:10\nStation 06:58 07:43 08:28\n"
     },
     {
      "path": "public/sunday.txt",
      "content": "Green 09:15 11:15 13:15\nStation 09:33 11:33 13:33\n"
     },
     {
      "path": "public/fair-day.txt",
      "content": "Green 10:00 10:20 10:40\nStation 10:18 10:38 10:58\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-110.sh\""
 }
}
