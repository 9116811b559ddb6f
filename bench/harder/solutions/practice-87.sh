#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('Makefile')
old = '%.o: %.c'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '%.o: %.c config.h ramp.h'))
EOF
