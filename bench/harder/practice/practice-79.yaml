{
 "task_id": "practice-79",
 "description": "A small edit-data job (csv).",
 "tags": [
  "edit-data",
  "csv",
  "practice"
 ],
 "initial_prompt": "the vaccination list has a mix of date formats, make them all YYYY-MM-DD. the slash ones are day first (uk). nothing else should change",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-79.yaml\" records/vaccinations.csv"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\nfrom unittest import TestCase\nraises = TestCase().assertRaises\nscratch = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", scratch.name + \"/project\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p).read()\ndef write(p, text):\n    with open(p, \"w\") as f: f.write(text)\ndef sh(c, stdin=\"\"): return subprocess.run([\"bash\", \"-c\", c], input=stdin, capture_output=True, text=True, timeout=30)\ndef out(c, stdin=\"\"):\n    r = sh(c, stdin)\n    assert r.returncode == 0, r\n    return r.stdout.strip()\ndef js(code): out(\"node -\", \"const assert = require('assert'), eq = assert.deepStrictEqual;\" + code)\ndef same(got, want): assert got == want, (got, want)\nwant = list(csv.reader('pet,owner,given,notes\\nBiscuit,\"Hale, Jo\",03/04/2024,1/2 dose\\nMango,Priya Nair,2024-01-17,\\nOtis,\"Berg, Lena\",28/11/2023,\"nervous, muzzle\"\\nPickle,Sam Oduya,7/2/2024,\\nNori,Wen Li,2023-12-05,batch 10/22/3\\nTofu,Wen Li,12/1/2024,\\nJuno,Al Costa,,not yet given\\nRex,\"Hale, Jo\",01/10/2023,\\n'.splitlines()))\nfor row, d in zip(want[1:], [\"2024-04-03\", \"2024-01-17\", \"2023-11-28\", \"2024-02-07\", \"2023-12-05\", \"2024-01-12\", \"\", \"2023-10-01\"]): row[2] = d\nsame([r for r in csv.reader(open(\"records/vaccinations.csv\")) if r], want)\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "records/vaccinations.csv",
      "content": "pet,owner,given,notes\nBiscuit,\"Hale, Jo\",03/04/2024,1/2 dose\nMango,Priya Nair,2024-01-17,\nOtis,\"Berg, Lena\",28/11/2023,\"nervous, muzzle\"\nPickle,Sam Oduya,7/2/2024,\nNori,Wen Li,2023-12-05,batch 10/22/3\nTofu,Wen Li,12/1/2024,\nJuno,Al Costa,,not yet given\nRex,\"Hale, Jo\",01/10/2023,\n"
     },
     {
      "path": "records/vets.csv",
      "content": "name,room\nDr Amin,1\nDr Foss,2\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-79.sh\""
 }
}
