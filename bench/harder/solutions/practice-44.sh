#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('util/versions.js')
p.write_text(p.read_text().replace(".split('.')", ".split('.').map(Number)"))
p = Path('util/versions.js')
p.write_text(p.read_text().replace('.sort()', '.sort((a, b) => isNewer(a, b) - isNewer(b, a))'))
EOF
