#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('music/playlist.py')
old = '    def titles'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '    def total_seconds(self):\n        return sum(track.seconds for track in self.tracks)\n\n    def titles'))
EOF
