{
 "task_id": "practice-49",
 "description": "A small feature job (python).",
 "tags": [
  "feature",
  "python",
  "practice"
 ],
 "initial_prompt": "add a --min-length N option to the fasta tool so sequences shorter than N are left out. should work together with --sort",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-49.yaml\" gc_report.py fasta.py 'test*' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\nfrom unittest import TestCase\nraises = TestCase().assertRaises\nscratch = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", scratch.name + \"/project\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p).read()\ndef write(p, text):\n    with open(p, \"w\") as f: f.write(text)\ndef sh(c, stdin=\"\"): return subprocess.run([\"bash\", \"-c\", c], input=stdin, capture_output=True, text=True, timeout=30)\ndef out(c, stdin=\"\"):\n    r = sh(c, stdin)\n    assert r.returncode == 0, r\n    return r.stdout.strip()\ndef js(code): out(\"node -\", \"const assert = require('assert'), eq = assert.deepStrictEqual;\" + code)\ndef same(got, want): assert got == want, (got, want)\nc = \"python3 gc_report.py samples/pond.fa \"\nsame(out(c), \"alga 25%\\nfrag 100%\\nsnail 67%\")\nsame(out(c + \"--min-length 6 --sort\"), \"snail 67%\\nalga 25%\")\nsame(out(c + \"--min-length 7\"), \"alga 25%\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "gc_report.py",
      "content": "import argparse\n\nfrom fasta import read_fasta\n\n\ndef gc_percent(sequence):\n    return 100 * sum(base in \"GC\" for base in sequence) / len(sequence)\n\n\ndef main():\n    parser = argparse.ArgumentParser(description=\"GC content of each sequence\")\n    parser.add_argument(\"path\")\n    parser.add_argument(\"--sort\", action=\"store_true\", help=\"highest GC first\")\n    args = parser.parse_args()\n\n    rows = [(name, gc_percent(seq)) for name, seq in read_fasta(args.path)]\n    if args.sort:\n        rows.sort(key=lambda row: -row[1])\n    for name, percent in rows:\n        print(f\"{name} {percent:.0f}%\")\n\n\nif __name__ == \"__main__\":\n    main()\n"
     },
     {
      "path": "fasta.py",
      "content": "def read_fasta(path):\n    with open(path) as f:\n        for block in f.read().split(\">\")[1:]:\n            name, *lines = block.splitlines()\n            yield name, \"\".join(lines).upper()\n"
     },
     {
      "path": "samples/pond.fa",
      "content": ">alga\nATAT\nGCAT\n>frag\nGGC\n>snail\nGGCCAT\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-49.sh\""
 }
}
