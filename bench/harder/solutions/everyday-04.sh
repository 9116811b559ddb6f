#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('battery.c')
old = 'left_mah / capacity_mah * 100'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'left_mah * 100 / capacity_mah'))
EOF
