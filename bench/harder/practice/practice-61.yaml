{
 "task_id": "practice-61",
 "description": "A small multi-file job (python).",
 "tags": [
  "multi-file",
  "python",
  "practice"
 ],
 "initial_prompt": "The ticket machine has \"Thank you\" hard-coded in English on the receipt. Please make it a translated string like the others, key `thanks`. German is \"Danke\", French is \"Merci\".",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-61.yaml\" receipt.py locales/en.json locales/de.json locales/fr.json 'test*'"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\nfrom unittest import TestCase\nraises = TestCase().assertRaises\nscratch = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", scratch.name + \"/project\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p).read()\ndef write(p, text):\n    with open(p, \"w\") as f: f.write(text)\ndef sh(c, stdin=\"\"): return subprocess.run([\"bash\", \"-c\", c], input=stdin, capture_output=True, text=True, timeout=30)\ndef out(c, stdin=\"\"):\n    r = sh(c, stdin)\n    assert r.returncode == 0, r\n    return r.stdout.strip()\ndef js(code): out(\"node -\", \"const assert = require('assert'), eq = assert.deepStrictEqual;\" + code)\ndef same(got, want): assert got == want, (got, want)\nfrom receipt import receipt\nfor lang, a, b, c in ((\"en\", \"Tram ticket\", \"Zones\", \"Thank you\"), (\"de\", \"Fahrkarte\", \"Zonen\", \"Danke\"), (\"fr\", \"Billet de tram\", \"Zones\", \"Merci\")):\n    same(json.loads(read(f\"locales/{lang}.json\")), {\"title\": a, \"zones\": b, \"thanks\": c})\n    same(receipt(lang, 2), f\"{a}\\n{b}: 2\\n{c}\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "receipt.py",
      "content": "from i18n import translator\n\n\ndef receipt(lang, zones):\n    t = translator(lang)\n    return \"\\n\".join([t(\"title\"), f\"{t('zones')}: {zones}\", \"Thank you\"])\n"
     },
     {
      "path": "i18n.py",
      "content": "import json\nfrom pathlib import Path\n\n\ndef translator(lang):\n    strings = json.loads((Path(__file__).parent / \"locales\" / f\"{lang}.json\").read_text())\n    return lambda key: strings[key]\n"
     },
     {
      "path": "locales/en.json",
      "content": "{\n  \"title\": \"Tram ticket\",\n  \"zones\": \"Zones\"\n}\n"
     },
     {
      "path": "locales/de.json",
      "content": "{\n  \"title\": \"Fahrkarte\",\n  \"zones\": \"Zonen\"\n}\n"
     },
     {
      "path": "locales/fr.json",
      "content": "{\n  \"title\": \"Billet de tram\",\n  \"zones\": \"Zones\"\n}\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-61.sh\""
 }
}
