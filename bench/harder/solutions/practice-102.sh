#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('units.py')
old = '133.232'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '133.322'))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('units.py')
old = 'to barrels."""\n    return value *'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'to barrels."""\n    return value /'))
EOF
