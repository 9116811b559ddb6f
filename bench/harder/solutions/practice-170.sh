#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('notes/checklist.md')
old = '[ ] Order boxes\n- [ ]'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '[x] Order boxes\n- [x]'))
EOF
