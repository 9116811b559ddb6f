#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('config/rooms.json')
old = '19, "sensor": "n1"'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '21, "sensor": "n1"'))
EOF
