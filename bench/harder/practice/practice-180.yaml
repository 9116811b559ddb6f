{
 "task_id": "practice-180",
 "description": "A small long-file job (ini).",
 "tags": [
  "long-file",
  "ini",
  "practice"
 ],
 "initial_prompt": "listeners say the mobile stream sounds tinny. bump its bitrate to 64 pls",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-180.yaml\" etc/playout.ini 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The rest of the file survived",
   "command": "python3 \"$TASK_DIR/../check.py\" kept \"$TASK_DIR/practice-180.yaml\" etc/playout.ini 83-83 8 16 24 32 40 48 55 62 70 78 86 93 100 108 115 122 129 136 143 149 155"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nimport configparser\nc = configparser.ConfigParser(inline_comment_prefixes=\"#;\"); c.read(\"etc/playout.ini\")\neq(dict(c[\"stream.mobile\"]), dict(mount=\"/mobile\", codec=\"aac\", bitrate=\"64\", max_listeners=\"400\", public=\"yes\"))\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "etc/playout.ini",
      "content": "# What listeners and directories see\n[station]\nname = Radio Fen\nslogan = Flat land, deep cuts\nlanguage = en\ntimezone = Europe/London\ngenre = community\n\n# The sound card in the main studio\n[studio]\ndevice = hw:1,0\nsample_rate = 48000\nchannels = 2\nbuffer_ms = 40\ntalkback = yes\n\n# Applied to all three desk microphones\n[microphones]\ngain_db = 18\ngate_db = -45\nhigh_pass_hz = 80\nphantom_power = yes\nmute_speakers = yes\n\n# Keeps speech and music at a similar level\n[compressor]\nenabled = yes\nthreshold_db = -18\nratio = 3\nattack_ms = 10\nrelease_ms = 250\n\n# Where the music lives\n[library]\npath = /srv/radio/music\nformats = flac, mp3, ogg\nrescan_minutes = 60\nread_tags = yes\nnormalise = yes\n\n# Rules for the automatic playlist\n[rotation]\nartist_gap_minutes = 90\ntrack_gap_hours = 24\nnew_music_share = 30\nlocal_music_share = 15\nexplicit_after = 21:00\n\n# Between tracks, never into the news\n[crossfade]\nenabled = yes\nfade_in_ms = 800\nfade_out_ms = 2000\ncurve = smooth\n\n# Station idents\n[jingles]\npath = /srv/radio/jingles\nevery_tracks = 4\nshuffle = yes\nduck_db = -6\n\n# The bulletin on the hour\n[news]\nenabled = yes\npath = /srv/radio/news/latest.mp3\nmax_age_minutes = 90\nfirst_hour = 7\nlast_hour = 19\n\n# The stream on the website\n[stream.main]\nmount = /live\ncodec = mp3\nbitrate = 192\nmax_listeners = 400\npublic = yes\n\n# The stream for phones\n[stream.mobile]\nmount = /mobile\ncodec = aac\nbitrate = 48\nmax_listeners = 400\npublic = yes\n\n# The feed to the FM mast\n[stream.transmitter]\nmount = /tx\ncodec = flac\nmax_listeners = 2\npublic = no\n\n# What to do about dead air\n[silence]\nthreshold_db = -50\nwait_seconds = 20\nfallback = /srv/radio/emergency.m3u\nflash_lamp = yes\n\n# The licence requires a copy of all output\n[recording]\npath = /srv/radio/archive\ncodec = mp3\nbitrate = 96\nsplit_minutes = 60\nkeep_days = 42\n\n# Shows offered for listening again\n[podcasts]\npath = /srv/radio/podcasts\nepisodes = 12\ntrim_silence = yes\nartwork = cover.png\n\n# Song requests from the website\n[requests]\nenabled = yes\nper_listener = 3\nqueue_length = 25\nneeds_approval = yes\n\n# The call-in line\n[phone]\nlines = 2\ndelay_seconds = 7\nhold_music = yes\nring_lamp = yes\n\n# Paid messages between shows\n[sponsors]\nper_hour = 2\nmax_seconds = 30\nfirst_hour = 8\nlast_hour = 20\n\n# Read out after the news\n[weather]\nenabled = yes\nregion = fens\nunits = metric\nflood_warnings = yes\n\n# The quarterly music report\n[royalties]\nformat = csv\nminimum_seconds = 30\ninclude_jingles = no\n\n# Messages from the playout program\n[logging]\nlevel = info\nfile = /var/log/radio/playout.log\nrotate_mb = 20\nkeep_files = 5\n"
     },
     {
      "path": "README.md",
      "content": "# Radio Fen\n\nSettings for the playout computer are in `etc/`.\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-180.sh\""
 }
}
