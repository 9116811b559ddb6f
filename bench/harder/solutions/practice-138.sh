#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('surnames.py')
old = 'args = '
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'parser.add_argument("--reverse", action="store_true")\nargs = '))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('surnames.py')
old = 'file)})'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'file)}, reverse=args.reverse)'))
EOF
