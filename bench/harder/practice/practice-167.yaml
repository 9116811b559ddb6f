{
 "task_id": "practice-167",
 "description": "A small edit-data job (toml).",
 "tags": [
  "edit-data",
  "toml",
  "practice"
 ],
 "initial_prompt": "switch comments off on the blog. search and the feed stay on",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-167.yaml\" site.toml"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nimport tomllib\neq(tomllib.loads(read(\"site.toml\")), {\"title\": \"Slow Trains\", \"search\": {\"enabled\": True}, \"comments\": {\"enabled\": False, \"moderated\": True}, \"feed\": {\"enabled\": True, \"items\": 20}})\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "site.toml",
      "content": "title = \"Slow Trains\"\n\n[search]\nenabled = true\n\n[comments]\nenabled = true\nmoderated = true\n\n[feed]\nenabled = true\nitems = 20\n"
     },
     {
      "path": "posts/night-train.md",
      "content": "# The night train to Vienna\n\nIt left late and nobody minded.\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-167.sh\""
 }
}
