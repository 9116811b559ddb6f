#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('shelter/rota.yaml')
old = '    - Felix\n    - Tess'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '    - Tess'))
EOF
