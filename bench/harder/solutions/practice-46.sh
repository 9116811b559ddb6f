#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('ring.c')
p.write_text(p.read_text().replace('    r->count++;', '    if (r->count < RING_SIZE)\n        r->count++;'))
p = Path('ring.c')
p.write_text(p.read_text().replace('return sum /', 'return (double)sum /'))
EOF
