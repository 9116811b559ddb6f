#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('park/rules.py')
old = 'height_cm >'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'height_cm >='))
EOF
