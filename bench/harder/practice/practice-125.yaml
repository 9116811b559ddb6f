{
 "task_id": "practice-125",
 "description": "A small fix-bug job (python).",
 "tags": [
  "fix-bug",
  "python",
  "practice"
 ],
 "initial_prompt": "python3 labels.py dies with KeyError: 'zip'. the json comes from the shop's export so dont change that, fix the code",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-125.yaml\" address.py labels.py 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\neq(sh(\"python3 labels.py\"), \"LENA VOS\\nKade 4\\n3011 Rotterdam\\n\\nTOM AERTS\\nMarkt 12\\n9000 Gent\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "labels.py",
      "content": "import json\n\nfrom address import lines\n\nwith open(\"orders.json\") as f:\n    for order in json.load(f):\n        print(\"\\n\".join(lines(order)))\n        print()\n"
     },
     {
      "path": "address.py",
      "content": "def lines(order):\n    \"\"\"The three lines of a parcel label.\"\"\"\n    return [\n        order[\"name\"].upper(),\n        order[\"street\"],\n        order[\"zip\"] + \" \" + order[\"town\"],\n    ]\n"
     },
     {
      "path": "orders.json",
      "content": "[\n  {\"name\": \"Lena Vos\", \"street\": \"Kade 4\", \"postcode\": \"3011\", \"town\": \"Rotterdam\"},\n  {\"name\": \"Tom Aerts\", \"street\": \"Markt 12\", \"postcode\": \"9000\", \"town\": \"Gent\"}\n]\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-125.sh\""
 }
}
