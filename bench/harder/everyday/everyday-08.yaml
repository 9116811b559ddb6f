{
 "task_id": "everyday-08",
 "description": "A small feature job (python).",
 "tags": [
  "feature",
  "python",
  "everyday"
 ],
 "initial_prompt": "playlist needs a remove(title) method. returns True if the song was there and got removed, False if it wasnt",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/everyday-08.yaml\" jukebox/queue.py 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nfrom jukebox import Playlist\np = Playlist()\nfor t, s in ((\"a\", 1), (\"b\", 2), (\"c\", 4), (\"c\", 4)): p.add(t, s)\nassert p.remove(\"b\") is True and p.remove(\"b\") is False and p.remove(\"z\") is False\neq((p.titles(), p.length()), ([\"a\", \"c\"], 5))\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "jukebox/queue.py",
      "content": "class Playlist:\n    def __init__(self):\n        self.songs = []\n\n    def add(self, title, seconds):\n        if all(song[\"title\"] != title for song in self.songs):\n            self.songs.append({\"title\": title, \"seconds\": seconds})\n\n    def titles(self):\n        return [song[\"title\"] for song in self.songs]\n\n    def length(self):\n        return sum(song[\"seconds\"] for song in self.songs)\n"
     },
     {
      "path": "jukebox/clock.py",
      "content": "def mmss(seconds):\n    return f\"{seconds // 60}:{seconds % 60:02}\"\n"
     },
     {
      "path": "jukebox/__init__.py",
      "content": "from jukebox.queue import Playlist\n"
     },
     {
      "path": "test_jukebox.py",
      "content": "import unittest\n\nfrom jukebox import Playlist\n\n\nclass Adding(unittest.TestCase):\n    def test_no_repeats(self):\n        p = Playlist()\n        p.add(\"Jolene\", 162)\n        p.add(\"Jolene\", 162)\n        self.assertEqual(p.length(), 162)\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/everyday-08.sh\""
 }
}
