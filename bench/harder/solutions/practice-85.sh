#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('merging.py')
old = 'def merge('
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'import copy\n\n\ndef merge('))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('merging.py')
old = 'dict(base)'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'copy.deepcopy(base)'))
EOF
