{
 "task_id": "practice-95",
 "description": "A small feature job (python).",
 "tags": [
  "feature",
  "python",
  "practice"
 ],
 "initial_prompt": "molar mass calc chokes on Ca(OH)2. can you add brackets, nested ones as well e.g. K4(Fe(CN)6). unbalanced = ValueError",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-95.yaml\" 'chem/*.py' 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nfrom unittest import TestCase\nfrom chem.formula import atoms\nfrom chem.mass import molar_mass\neq(molar_mass(\"Ca(OH)2\"), 74.09)\neq(atoms(\"K4(Fe(CN)6)\"), {\"K\": 4, \"Fe\": 1, \"C\": 6, \"N\": 6})\neq(atoms(\"CH3(C(H)2)12CH3\"), {\"C\": 14, \"H\": 30})\nfor bad in (\"Ca(OH\", \"CaOH)2\", \")H(\", \"H2O!\"):\n    with TestCase().assertRaises(ValueError): atoms(bad)\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "chem/formula.py",
      "content": "import re\nfrom collections import Counter\n\nPART = re.compile(r\"([A-Z][a-z]?)(\\d*)\")\n\n\ndef atoms(formula):\n    \"\"\"Count the atoms: atoms(\"H2O\") == {\"H\": 2, \"O\": 1}.\"\"\"\n    if PART.sub(\"\", formula):\n        raise ValueError(f\"cannot read {formula}\")\n    counts = Counter()\n    for symbol, n in PART.findall(formula):\n        counts[symbol] += int(n or 1)\n    return dict(counts)\n"
     },
     {
      "path": "chem/mass.py",
      "content": "from chem.formula import atoms\n\nWEIGHTS = {\"H\": 1.008, \"C\": 12.011, \"N\": 14.007, \"O\": 15.999, \"K\": 39.098, \"Ca\": 40.078, \"Fe\": 55.845}\n\n\ndef molar_mass(formula):\n    return round(sum(WEIGHTS[s] * n for s, n in atoms(formula).items()), 2)\n"
     },
     {
      "path": "test_mass.py",
      "content": "import unittest\n\nfrom chem.mass import molar_mass\n\n\nclass Mass(unittest.TestCase):\n    def test_methane(self):\n        self.assertEqual(molar_mass(\"CH4\"), 16.04)\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-95.sh\""
 }
}
