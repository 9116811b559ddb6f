#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('journal.sh')
old = 'grep -lF'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'grep -ilF'))
EOF
