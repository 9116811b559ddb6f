#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('wordcount.sh')
old = 'ls $draft'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'ls "$draft"'))
EOF
