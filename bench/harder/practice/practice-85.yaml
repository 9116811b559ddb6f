{
 "task_id": "practice-85",
 "description": "A small fix-bug job (python).",
 "tags": [
  "fix-bug",
  "python",
  "practice"
 ],
 "initial_prompt": "why does web2 get ssh port 2222?? only bastion overrides that. fix it (python3 render.py shows it)",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-85.yaml\" '*.py' 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\neq(sh(\"python3 render.py\").splitlines(), [\"bastion deploy 2222\", \"web2 deploy 22\", \"db1 postgres 22\"])\nfrom inventory import resolve\neq(resolve({\"defaults\": {\"a\": {\"b\": {\"c\": 1, \"d\": 2}}}, \"hosts\": {\"x\": {\"a\": {\"b\": {\"c\": 5}}}, \"y\": {}}}), {\"x\": {\"a\": {\"b\": {\"c\": 5, \"d\": 2}}}, \"y\": {\"a\": {\"b\": {\"c\": 1, \"d\": 2}}}})\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "render.py",
      "content": "import json\n\nfrom inventory import resolve\n\nwith open(\"hosts.json\") as f:\n    data = json.load(f)\nfor name, settings in resolve(data).items():\n    print(name, settings[\"ssh\"][\"user\"], settings[\"ssh\"][\"port\"])\n"
     },
     {
      "path": "inventory.py",
      "content": "from merging import merge\n\n\ndef resolve(data):\n    return {name: merge(data[\"defaults\"], own) for name, own in data[\"hosts\"].items()}\n"
     },
     {
      "path": "merging.py",
      "content": "def merge(base, override):\n    \"\"\"Return base with override laid over it, at any depth.\"\"\"\n    result = dict(base)\n    _apply(result, override)\n    return result\n\n\ndef _apply(target, override):\n    for key, value in override.items():\n        if isinstance(value, dict) and isinstance(target.get(key), dict):\n            _apply(target[key], value)\n        else:\n            target[key] = value\n"
     },
     {
      "path": "hosts.json",
      "content": "{\n  \"defaults\": {\"ssh\": {\"user\": \"deploy\", \"port\": 22}, \"ntp\": true},\n  \"hosts\": {\n    \"bastion\": {\"ssh\": {\"port\": 2222}},\n    \"web2\": {\"ntp\": false},\n    \"db1\": {\"ssh\": {\"user\": \"postgres\"}}\n  }\n}\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-85.sh\""
 }
}
