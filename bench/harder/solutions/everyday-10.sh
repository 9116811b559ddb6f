#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('bin/shop')
old = '  *)'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '  count)\n    wc -l < "$LIST"\n    ;;\n  *)'))
EOF
