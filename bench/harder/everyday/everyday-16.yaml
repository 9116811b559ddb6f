{
 "task_id": "everyday-16",
 "description": "A small multi-file job (bash).",
 "tags": [
  "multi-file",
  "bash",
  "everyday"
 ],
 "initial_prompt": "i moved common.sh into lib/ and now the podcast scripts die with `./common.sh: No such file or directory`. update them to the new location (I always run them from the project root)",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/everyday-16.yaml\" announce.sh tag.sh next.sh 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nwrite(\"lib/common.sh\", read(\"lib/common.sh\").replace(\"Slow\", \"Fast\"))\neq([sh(\"bash \" + c) for c in (\"announce.sh 7\", \"tag.sh 7\", \"next.sh\")], [\"New episode of Fast Trains: ep007.mp3\", \"album=Fast Trains track=7\", \"ep003.mp3\"])\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "lib/common.sh",
      "content": "SHOW=\"Slow Trains\"\n\nepisode_file() {\n  printf 'ep%03d.mp3\\n' \"$1\"\n}\n"
     },
     {
      "path": "announce.sh",
      "content": "#!/bin/bash\nset -e\n. ./common.sh\necho \"New episode of $SHOW: $(episode_file \"$1\")\"\n"
     },
     {
      "path": "tag.sh",
      "content": "#!/bin/bash\nset -e\nsource ./common.sh\necho \"album=$SHOW track=$1\"\n"
     },
     {
      "path": "next.sh",
      "content": "#!/bin/bash\nset -e\n. ./common.sh\nepisode_file $(( $(wc -l < episodes.txt) + 1 ))\n"
     },
     {
      "path": "episodes.txt",
      "content": "The night mail\nBranch lines\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/everyday-16.sh\""
 }
}
