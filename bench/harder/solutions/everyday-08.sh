#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('jukebox/queue.py')
old = '    def titles'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '    def remove(self, title):\n        found = title in self.titles()\n        self.songs = [s for s in self.songs if s["title"] != title]\n        return found\n\n    def titles'))
EOF
