#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('quiz/score.js')
old = 'lenght'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'length'))
EOF
