#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('prune.sh')
p.write_text(p.read_text().replace('keep=3', 'keep=3\ndry='))
p = Path('prune.sh')
p.write_text(p.read_text().replace('"k:" opt; do\n  case $opt in', '"nk:" opt; do\n  case $opt in\n    n) dry=1 ;;'))
p = Path('prune.sh')
p.write_text(p.read_text().replace('  rm "', '  if [ -n "$dry" ]; then echo "would remove $path"; continue; fi\n  rm "'))
p = Path('prune.sh')
p.write_text(p.read_text().replace('date > ', '[ -n "$dry" ] || date > '))
EOF
