#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('cafe/cards.py')
old = '        self.balance -='
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '        if cents > self.balance:\n            raise ValueError("not enough on the card")\n        self.balance -='))
EOF
