{
 "task_id": "practice-78",
 "description": "A small edit-data job (toml).",
 "tags": [
  "edit-data",
  "toml",
  "practice"
 ],
 "initial_prompt": "bump tidechart to 0.8.0 and move pytest out of the runtime deps into the dev extra (same version pin)",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-78.yaml\" pyproject.toml"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\nfrom unittest import TestCase\nraises = TestCase().assertRaises\nscratch = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", scratch.name + \"/project\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p).read()\ndef write(p, text):\n    with open(p, \"w\") as f: f.write(text)\ndef sh(c, stdin=\"\"): return subprocess.run([\"bash\", \"-c\", c], input=stdin, capture_output=True, text=True, timeout=30)\ndef out(c, stdin=\"\"):\n    r = sh(c, stdin)\n    assert r.returncode == 0, r\n    return r.stdout.strip()\ndef js(code): out(\"node -\", \"const assert = require('assert'), eq = assert.deepStrictEqual;\" + code)\ndef same(got, want): assert got == want, (got, want)\nimport tomllib\nwant = tomllib.loads('[project]\\nname = \"tidechart\"\\nversion = \"0.7.3\"\\nrequires-python = \">=3.10\"\\ndependencies = [\\n    \"harmonics>=0.7.3\",  # older ones drift in leap years\\n    \"pytest>=8.1\",\\n    \"rich>=13\",\\n]\\n\\n[project.optional-dependencies]\\nplot = [\"matplotlib>=3.8\"]\\ndev = [\"ruff>=0.4\"]\\n\\n[tool.pytest.ini_options]\\ntestpaths = [\"tests\"]\\n')\np = want[\"project\"]; p[\"version\"] = \"0.8.0\"; p[\"dependencies\"].remove(\"pytest>=8.1\"); p[\"optional-dependencies\"][\"dev\"].insert(0, \"pytest>=8.1\")\ngot = tomllib.loads(read(\"pyproject.toml\")); got[\"project\"][\"optional-dependencies\"][\"dev\"].sort()\nsame(got, want); assert \"leap years\" in read(\"pyproject.toml\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "pyproject.toml",
      "content": "[project]\nname = \"tidechart\"\nversion = \"0.7.3\"\nrequires-python = \">=3.10\"\ndependencies = [\n    \"harmonics>=0.7.3\",  # older ones drift in leap years\n    \"pytest>=8.1\",\n    \"rich>=13\",\n]\n\n[project.optional-dependencies]\nplot = [\"matplotlib>=3.8\"]\ndev = [\"ruff>=0.4\"]\n\n[tool.pytest.ini_options]\ntestpaths = [\"tests\"]\n"
     },
     {
      "path": "tidechart/__init__.py",
      "content": "from importlib.metadata import version\n\n__version__ = version(\"tidechart\")\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-78.sh\""
 }
}
