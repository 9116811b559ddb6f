#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('cinema/ticket.py')
old = '+ seat'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '+ str(seat)'))
EOF
