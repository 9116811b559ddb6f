{
 "task_id": "practice-147",
 "description": "A small multi-file job (bash).",
 "tags": [
  "multi-file",
  "bash",
  "practice"
 ],
 "initial_prompt": "Rename the DIR setting to PHOTO_DIR, in the config and in the scripts that use it",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-147.yaml\" album.conf count.sh first.sh 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\neq([sh(\"bash count.sh\"), sh(\"bash first.sh\")], [\"Summer: 2 photos\", \"beach.jpg\"])\nassert not re.search(r\"\\bDIR\\b\", read(\"album.conf\") + read(\"count.sh\") + read(\"first.sh\"))\nwrite(\"other/x.jpg\", \"\")\nwrite(\"album.conf\", \"PHOTO_DIR=other\\nTITLE=T\\n\")\neq([sh(\"bash count.sh\"), sh(\"bash first.sh\")], [\"T: 1 photos\", \"x.jpg\"])\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "album.conf",
      "content": "DIR=shots\nTITLE=\"Summer\"\n"
     },
     {
      "path": "count.sh",
      "content": "#!/bin/bash\nset -eu\n. ./album.conf\necho \"$TITLE: $(ls \"$DIR\" | wc -l) photos\"\n"
     },
     {
      "path": "first.sh",
      "content": "#!/bin/bash\nset -eu\n. ./album.conf\nls \"$DIR\" | head -n 1\n"
     },
     {
      "path": "shots/beach.jpg",
      "content": "placeholder\n"
     },
     {
      "path": "shots/pier.jpg",
      "content": "placeholder\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-147.sh\""
 }
}
