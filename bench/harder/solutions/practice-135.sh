#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('ui/size.js')
old = '  if (bytes >= MB)'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '  if (bytes >= 1024 * MB) return `${(bytes / MB / 1024).toFixed(1)} GB`;\n  if (bytes >= MB)'))
EOF
