#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('assets/site.css')
p.write_text(p.read_text().replace('repeat(2, 1fr);\n    gap: 8px', '1fr;\n    gap: 8px'))
EOF
