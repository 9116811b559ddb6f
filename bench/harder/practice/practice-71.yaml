{
 "task_id": "practice-71",
 "description": "A small command job (csv).",
 "tags": [
  "command",
  "csv",
  "practice"
 ],
 "initial_prompt": "who signed up for the workshop but never checked in? put their emails in noshows.txt, lowercase, one per line, a-z. (the door scanner uppercases some of them, and some people registered twice)",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-71.yaml\" noshows.txt"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\nfrom unittest import TestCase\nraises = TestCase().assertRaises\nscratch = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", scratch.name + \"/project\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p).read()\ndef write(p, text):\n    with open(p, \"w\") as f: f.write(text)\ndef sh(c, stdin=\"\"): return subprocess.run([\"bash\", \"-c\", c], input=stdin, capture_output=True, text=True, timeout=30)\ndef out(c, stdin=\"\"):\n    r = sh(c, stdin)\n    assert r.returncode == 0, r\n    return r.stdout.strip()\ndef js(code): out(\"node -\", \"const assert = require('assert'), eq = assert.deepStrictEqual;\" + code)\ndef same(got, want): assert got == want, (got, want)\nsame(read(\"noshows.txt\").split(), ['ana.kim@example.org', 'cy.vos@example.org', 'cy.wu@example.org', 'di.vos@example.org', 'flo.kim@example.org', 'gus.kim@example.org', 'gus.vos@example.org'])\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "signups.csv",
      "content": "ticket,email,meal\n100,ana.kim@example.org,veg\n101,gus.vos@example.org,veg\n102,di.vos@example.org,veg\n103,gus.kim@example.org,veg\n104,cy.vos@example.org,veg\n105,flo.kim@example.org,veg\n106,ed.kim@example.org,any\n107,gus.wu@example.org,veg\n108,di.roy@example.org,veg\n109,gus.roy@example.org,fish\n110,cy.kim@example.org,any\n111,flo.roy@example.org,veg\n112,ed.vos@example.org,fish\n113,ana.vos@example.org,fish\n114,flo.vos@example.org,veg\n115,flo.wu@example.org,veg\n116,ed.roy@example.org,fish\n117,di.kim@example.org,any\n118,bo.wu@example.org,fish\n119,bo.kim@example.org,any\n120,cy.roy@example.org,any\n121,bo.vos@example.org,fish\n122,ana.roy@example.org,veg\n123,di.wu@example.org,any\n124,ana.wu@example.org,any\n125,ed.wu@example.org,any\n126,bo.roy@example.org,any\n127,cy.wu@example.org,any\n128,di.vos@example.org,any\n129,gus.kim@example.org,veg\n130,cy.vos@example.org,fish\n131,flo.kim@example.org,any\n132,ed.kim@example.org,any\n133,gus.wu@example.org,fish\n134,di.roy@example.org,fish\n"
     },
     {
      "path": "door/saturday.txt",
      "content": "ED.KIM@EXAMPLE.ORG\ngus.wu@example.org\ndi.roy@example.org\nGUS.ROY@EXAMPLE.ORG\ncy.kim@example.org\nflo.roy@example.org\nED.VOS@EXAMPLE.ORG\nana.vos@example.org\nflo.vos@example.org\nFLO.WU@EXAMPLE.ORG\ned.roy@example.org\ndi.kim@example.org\nBO.WU@EXAMPLE.ORG\n"
     },
     {
      "path": "door/sunday.txt",
      "content": "FLO.WU@EXAMPLE.ORG\ned.roy@example.org\ndi.kim@example.org\nbo.wu@example.org\nBO.KIM@EXAMPLE.ORG\ncy.roy@example.org\nbo.vos@example.org\nana.roy@example.org\nDI.WU@EXAMPLE.ORG\nana.wu@example.org\ned.wu@example.org\nbo.roy@example.org\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-71.sh\""
 }
}
