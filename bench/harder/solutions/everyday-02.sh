#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('src/rounds.js')
old = 'i = 1'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'i = 0'))
EOF
