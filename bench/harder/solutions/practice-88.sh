#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('statement.py')
old = '"utf-8"'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '"utf-8-sig"'))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('statement.py')
old = 'row["Amount"]'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'row["Amount"].replace(",", "")'))
EOF
