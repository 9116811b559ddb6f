#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('frontdesk.py')
old = 'number))\n        room.status = AVAILABLE'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'number))\n        room.status = DIRTY'))
EOF
