#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('geo/angles.py')
old = 'return round(degrees +'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'sign = -1 if text.strip().startswith("-") else 1\n    return sign * round(abs(degrees) +'))
EOF
