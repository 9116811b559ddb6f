#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('bookclub/results.py')
old = '] = 1'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '] += 1'))
EOF
