#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('gym/access.py')
old = '] or m'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '] and m'))
EOF
