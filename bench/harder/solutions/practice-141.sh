#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('scripts/tide.sh')
old = 'harbour=$1\n'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'harbour=$1\nif [ -z "$harbour" ]; then\n  echo "usage: tide.sh HARBOUR" >&2\n  exit 2\nfi\n'))
EOF
