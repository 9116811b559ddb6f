#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('cards/deck.py')
old = 'not line:'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'not line or line.startswith("#"):'))
EOF
