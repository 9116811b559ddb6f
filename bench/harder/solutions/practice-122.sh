#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('src/names.js')
old = '  parts.join'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '  return parts.join'))
EOF
