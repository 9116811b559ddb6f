#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('lib/format.js')
old = 'getUTCMonth()'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'getUTCMonth() + 1'))
EOF
