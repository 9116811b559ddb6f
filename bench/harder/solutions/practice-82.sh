#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('js/pager.js')
old = 'floor'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'ceil'))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('js/query.js')
old = "new URLSearchParams(search).get('page')"
assert old in p.read_text()
p.write_text(p.read_text().replace(old, "Number(new URLSearchParams(search).get('page'))"))
EOF
