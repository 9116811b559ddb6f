#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('etc/playout.ini')
old = 'bitrate = 48'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'bitrate = 64'))
EOF
