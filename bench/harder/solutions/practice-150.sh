#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('pizzeria/prices.py')
old = '1300,\n'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '1300,\n    "xl": 1600,\n'))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('pizzeria/dough.py')
old = '35,\n'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '35,\n    "xl": 40,\n'))
EOF
