#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('shop/catalog.js')
old = 'name.includes(text)'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'name.toLowerCase().includes(text.toLowerCase())'))
EOF
