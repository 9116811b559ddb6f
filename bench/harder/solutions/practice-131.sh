#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('queries/top_anglers.sql')
old = 'BY total'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'BY total DESC'))
EOF
