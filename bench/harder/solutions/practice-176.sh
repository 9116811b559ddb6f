#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('board.js')
old = 'function cardLine(card) {\n'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'function cardLine(card) {\n  if (!card.due) return `#${card.id} ${card.title}`;\n'))
EOF
