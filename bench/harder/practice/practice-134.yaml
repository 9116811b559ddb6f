{
 "task_id": "practice-134",
 "description": "A small feature job (python).",
 "tags": [
  "feature",
  "python",
  "practice"
 ],
 "initial_prompt": "can the playlist get a total_seconds() method, just the sum of all its tracks lengths",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-134.yaml\" music/playlist.py 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nfrom music.playlist import Playlist\nfrom music.track import Track\np = Playlist(\"x\")\neq(p.total_seconds(), 0)\np.add(Track(\"a\", 61)); p.add(Track(\"b\", 200))\neq([p.total_seconds(), p.titles()], [261, [\"a\", \"b\"]])\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "music/track.py",
      "content": "from dataclasses import dataclass\n\n\n@dataclass\nclass Track:\n    title: str\n    seconds: int\n"
     },
     {
      "path": "music/playlist.py",
      "content": "class Playlist:\n    def __init__(self, name):\n        self.name = name\n        self.tracks = []\n\n    def add(self, track):\n        self.tracks.append(track)\n\n    def titles(self):\n        return [track.title for track in self.tracks]\n"
     },
     {
      "path": "test_playlist.py",
      "content": "import unittest\n\nfrom music.playlist import Playlist\nfrom music.track import Track\n\n\nclass Titles(unittest.TestCase):\n    def test_titles(self):\n        mix = Playlist(\"mix\")\n        mix.add(Track(\"Intro\", 61))\n        self.assertEqual(mix.titles(), [\"Intro\"])\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-134.sh\""
 }
}
