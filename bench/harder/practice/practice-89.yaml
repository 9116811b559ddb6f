{
 "task_id": "practice-89",
 "description": "A small feature job (python).",
 "tags": [
  "feature",
  "python",
  "practice"
 ],
 "initial_prompt": "add --dry-run to file_frames.py: print the same lines but don't touch the disk at all",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-89.yaml\" '*.py' 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nwant = \"m31_001.fit -> M31/\\nm42_001.fit -> M42/\"\nbefore = sorted(os.listdir(\"night\"))\neq(sh(\"python3 file_frames.py --dry-run night\"), want)\neq(sorted(os.listdir(\"night\")), before)\neq(sh(\"python3 file_frames.py night\"), want)\neq(sorted(os.listdir(\"night\")), [\"M31\", \"M42\", \"moves.log\"])\neq(read(\"night/M42/m42_001.fit\"), \"frame two\\n\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "file_frames.py",
      "content": "\"\"\"File telescope frames into one folder per target.\"\"\"\nimport argparse\nfrom pathlib import Path\n\nfrom mover import file_away\n\n\ndef main():\n    parser = argparse.ArgumentParser(description=__doc__)\n    parser.add_argument(\"folder\", type=Path)\n    args = parser.parse_args()\n    for frame in sorted(args.folder.glob(\"*.fit\")):\n        target = file_away(frame)\n        print(f\"{frame.name} -> {target.parent.name}/\")\n\n\nif __name__ == \"__main__\":\n    main()\n"
     },
     {
      "path": "mover.py",
      "content": "def file_away(frame):\n    folder = frame.parent / frame.name.split(\"_\")[0].upper()\n    folder.mkdir(exist_ok=True)\n    target = folder / frame.name\n    frame.rename(target)\n    with open(frame.parent / \"moves.log\", \"a\") as log:\n        log.write(f\"{frame.name}\\n\")\n    return target\n"
     },
     {
      "path": "night/m31_001.fit",
      "content": "frame one\n"
     },
     {
      "path": "night/m42_001.fit",
      "content": "frame two\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-89.sh\""
 }
}
