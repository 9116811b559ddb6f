{
 "task_id": "practice-53",
 "description": "A small feature job (bash).",
 "tags": [
  "feature",
  "bash",
  "practice"
 ],
 "initial_prompt": "prune.sh scares me. give it a -n flag (dry run) that prints \"would remove <path>\" for each one instead of deleting anything",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-53.yaml\" prune.sh README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\nfrom unittest import TestCase\nraises = TestCase().assertRaises\nscratch = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", scratch.name + \"/project\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p).read()\ndef write(p, text):\n    with open(p, \"w\") as f: f.write(text)\ndef sh(c, stdin=\"\"): return subprocess.run([\"bash\", \"-c\", c], input=stdin, capture_output=True, text=True, timeout=30)\ndef out(c, stdin=\"\"):\n    r = sh(c, stdin)\n    assert r.returncode == 0, r\n    return r.stdout.strip()\ndef js(code): out(\"node -\", \"const assert = require('assert'), eq = assert.deepStrictEqual;\" + code)\ndef same(got, want): assert got == want, (got, want)\nos.mkdir(\"d\")\nfor i in \"1234\": write(f\"d/{i}.snap\", i)\nsame(sorted(out(\"bash prune.sh -n -k 2 d\").splitlines()), [\"would remove d/1.snap\", \"would remove d/2.snap\"])\nsame(out(\"bash prune.sh -k 3 -n d\"), \"would remove d/1.snap\")\nsame(sorted(os.listdir(\"d\")), [\"1.snap\", \"2.snap\", \"3.snap\", \"4.snap\"])\nsame(out(\"bash prune.sh d\"), \"removed d/1.snap\")\nsame(sorted(os.listdir(\"d\")), [\".last-prune\", \"2.snap\", \"3.snap\", \"4.snap\"])\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "prune.sh",
      "content": "#!/bin/bash\n# Keep only the newest camera snapshots (names sort by date).\nset -eu\nkeep=3\n\nwhile getopts \"k:\" opt; do\n  case $opt in\n    k) keep=$OPTARG ;;\n    *) echo \"usage: prune.sh [-k KEEP] DIR\" >&2; exit 2 ;;\n  esac\ndone\nshift $((OPTIND - 1))\ndir=$1\n\nfind \"$dir\" -name '*.snap' | sort -r | tail -n +$((keep + 1)) | while read -r path; do\n  rm \"$path\"\n  echo \"removed $path\"\ndone\ndate > \"$dir/.last-prune\"\n"
     },
     {
      "path": "README.md",
      "content": "# birdbox camera\n\nCron runs `bash prune.sh /srv/birdbox` every night. The monitor reads `.last-prune` to see when files were last really deleted.\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-53.sh\""
 }
}
