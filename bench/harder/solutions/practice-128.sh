#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('bin/battery.sh')
old = 'state=ok\n'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'state=ok\nfi\n'))
EOF
