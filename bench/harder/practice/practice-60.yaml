{
 "task_id": "practice-60",
 "description": "A small multi-file job (markdown).",
 "tags": [
  "multi-file",
  "markdown",
  "practice"
 ],
 "initial_prompt": "move docs/firing.md to docs/kiln/firing.md and make sure no links break",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-60.yaml\" README.md docs/firing.md docs/glazes.md docs/kiln/firing.md docs/kiln/safety.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\nfrom unittest import TestCase\nraises = TestCase().assertRaises\nscratch = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", scratch.name + \"/project\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p).read()\ndef write(p, text):\n    with open(p, \"w\") as f: f.write(text)\ndef sh(c, stdin=\"\"): return subprocess.run([\"bash\", \"-c\", c], input=stdin, capture_output=True, text=True, timeout=30)\ndef out(c, stdin=\"\"):\n    r = sh(c, stdin)\n    assert r.returncode == 0, r\n    return r.stdout.strip()\ndef js(code): out(\"node -\", \"const assert = require('assert'), eq = assert.deepStrictEqual;\" + code)\ndef same(got, want): assert got == want, (got, want)\nassert not os.path.lexists(\"docs/firing.md\")\ndef resolved(path, text):\n    return re.sub(r\"\\]\\((.+?)\\)\", lambda m: \"](\" + os.path.normpath(os.path.join(os.path.dirname(path), m[1])) + \")\", text).strip()\nold = {\"README.md\": '# Pottery studio handbook\\n\\nStart with [glazes](docs/glazes.md), then read about [firing](docs/firing.md).\\n', \"docs/firing.md\": '# Firing\\n\\nDry your [glazes](glazes.md) overnight and read the [safety rules](kiln/safety.md).\\n\\n## Bisque\\n\\nCone 04, slow ramp.\\n', \"docs/glazes.md\": '# Glazes\\n\\nOnly glaze after the [bisque firing](firing.md#bisque). For raku see [raku firing](raku-firing.md).\\n', \"docs/kiln/safety.md\": '# Kiln safety\\n\\nNever open the lid during a [firing](../firing.md).\\n'}\nmove = lambda s: s.replace(\"docs/firing.md\", \"docs/kiln/firing.md\")\nfor path, text in old.items(): same(resolved(move(path), read(move(path))), move(resolved(path, text)))\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "README.md",
      "content": "# Pottery studio handbook\n\nStart with [glazes](docs/glazes.md), then read about [firing](docs/firing.md).\n"
     },
     {
      "path": "docs/firing.md",
      "content": "# Firing\n\nDry your [glazes](glazes.md) overnight and read the [safety rules](kiln/safety.md).\n\n## Bisque\n\nCone 04, slow ramp.\n"
     },
     {
      "path": "docs/glazes.md",
      "content": "# Glazes\n\nOnly glaze after the [bisque firing](firing.md#bisque). For raku see [raku firing](raku-firing.md).\n"
     },
     {
      "path": "docs/raku-firing.md",
      "content": "# Raku\n\nOutdoors only.\n"
     },
     {
      "path": "docs/kiln/safety.md",
      "content": "# Kiln safety\n\nNever open the lid during a [firing](../firing.md).\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-60.sh\""
 }
}
