#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('league.py')
old = '"] * 2'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '"] * 3'))
EOF
