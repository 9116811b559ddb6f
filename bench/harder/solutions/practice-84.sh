#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('smooth.c')
old = 'return sum / WINDOW;'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'int n = s->seen < WINDOW ? s->seen : WINDOW;\n    return n ? (double)sum / n : 0;'))
EOF
