#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('garden/schedule.py')
old = 'plant["days_dry"]'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'int(plant["days_dry"])'))
EOF
