{
 "task_id": "practice-97",
 "description": "A small multi-file job (python).",
 "tags": [
  "multi-file",
  "python",
  "practice"
 ],
 "initial_prompt": "the new hive scales send a 4th value, humidity. carry it through to the csv as a last column called humidity. old scales still send 3 values, leave the cell empty for those",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-97.yaml\" '*.py' 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nrows = list(csv.reader(sh(\"python3 convert.py\", \"a|41.2|34.5\\nb|38.0|35.1|61.5\\nc|1.0|2.0|0.0\\n\").splitlines()))\neq(rows, [[\"hive\", \"kilos\", \"celsius\", \"humidity\"], [\"a\", \"41.2\", \"34.5\", \"\"], [\"b\", \"38.0\", \"35.1\", \"61.5\"], [\"c\", \"1.0\", \"2.0\", \"0.0\"]])\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "hives/model.py",
      "content": "from dataclasses import dataclass\n\n\n@dataclass\nclass Reading:\n    hive: str\n    kilos: float\n    celsius: float\n"
     },
     {
      "path": "hives/wire.py",
      "content": "from hives.model import Reading\n\n\ndef decode(line):\n    hive, kilos, celsius = line.strip().split(\"|\")\n    return Reading(hive, float(kilos), float(celsius))\n"
     },
     {
      "path": "hives/sheet.py",
      "content": "import csv\n\n\ndef write(readings, out):\n    writer = csv.writer(out, lineterminator=\"\\n\")\n    writer.writerow([\"hive\", \"kilos\", \"celsius\"])\n    for r in readings:\n        writer.writerow([r.hive, r.kilos, r.celsius])\n"
     },
     {
      "path": "convert.py",
      "content": "\"\"\"Usage: python3 convert.py < radio.txt\"\"\"\nimport sys\n\nfrom hives import sheet, wire\n\nsheet.write((wire.decode(line) for line in sys.stdin if line.strip()), sys.stdout)\n"
     },
     {
      "path": "radio.txt",
      "content": "orchard|41.2|34.5\nmeadow|38.0|35.1|61.5\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-97.sh\""
 }
}
