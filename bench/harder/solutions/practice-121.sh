#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('firing/ramp.py')
old = 'ROOM = 20'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'import math\n\nROOM = 20'))
EOF
