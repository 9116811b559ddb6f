#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('site.toml')
old = '[comments]\nenabled = true'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '[comments]\nenabled = false'))
EOF
