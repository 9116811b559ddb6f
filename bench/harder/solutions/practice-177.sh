#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('seeds.sh')
old = 'print_rwo'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'print_row'))
EOF
