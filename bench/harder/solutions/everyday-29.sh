#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('etc/heating.ini')
old = '[nursery]\nday = 21\nnight = 17'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '[nursery]\nday = 21\nnight = 19'))
EOF
