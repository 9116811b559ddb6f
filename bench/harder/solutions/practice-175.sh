#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('src/game.js')
old = 'health - ITEMS'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'health + ITEMS'))
EOF
