#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('gc_report.py')
p.write_text(p.read_text().replace('    args =', '    parser.add_argument("--min-length", type=int, default=0)\n    args ='))
p = Path('gc_report.py')
p.write_text(p.read_text().replace('(args.path)]', '(args.path) if len(seq) >= args.min_length]'))
EOF
