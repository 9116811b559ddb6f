#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('queries/open_loans.sql')
p.write_text(p.read_text().replace('COUNT(*)', 'COUNT(l.id)'))
p = Path('queries/open_loans.sql')
p.write_text(p.read_text().replace('JOIN', 'LEFT JOIN'))
p = Path('queries/open_loans.sql')
p.write_text(p.read_text().replace('\nWHERE', ' AND'))
EOF
