{
 "task_id": "practice-135",
 "description": "A small feature job (javascript).",
 "tags": [
  "feature",
  "javascript",
  "practice"
 ],
 "initial_prompt": "file sizes need a GB step.\nnow:    3221225472 -> \"3072.0 MB\"\nwanted: 3221225472 -> \"3.0 GB\"\n(from 1024 MB upwards)",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-135.yaml\" ui/size.js 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\njs(\"\"\"eq([5, 2048, 5 * 2**20, 2**30, 2.5 * 2**30].map(n => require('./ui/size').formatSize(n)), ['5 B', '2.0 KB', '5.0 MB', '1.0 GB', '2.5 GB']);\"\"\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "ui/size.js",
      "content": "const KB = 1024;\nconst MB = 1024 * KB;\n\nfunction formatSize(bytes) {\n  if (bytes >= MB) return `${(bytes / MB).toFixed(1)} MB`;\n  if (bytes >= KB) return `${(bytes / KB).toFixed(1)} KB`;\n  return `${bytes} B`;\n}\n\nmodule.exports = { formatSize };\n"
     },
     {
      "path": "ui/row.js",
      "content": "const { formatSize } = require('./size');\n\nmodule.exports = (upload) => `${upload.name}\\t${formatSize(upload.bytes)}`;\n"
     },
     {
      "path": "size.test.js",
      "content": "const assert = require('assert');\nconst { formatSize } = require('./ui/size');\n\nassert.strictEqual(formatSize(12), '12 B');\nassert.strictEqual(formatSize(1536), '1.5 KB');\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-135.sh\""
 }
}
