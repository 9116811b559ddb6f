#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('assets/museum.css')
old = '#7f8c8d'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '#1e8449'))
EOF
