#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('lib/distance.js')
old = 'a + b)'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'a + b, 0)'))
EOF
