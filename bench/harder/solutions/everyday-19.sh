#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('vend.c')
old = 'credit > s->price'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'credit >= s->price'))
EOF
