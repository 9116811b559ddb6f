#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('css/site.css')
old = '  .tour-card {\n    display: block;\n    padding: 12px;'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '  .tour-card {\n    display: block;\n    padding: 4px;'))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('css/site.css')
old = '  .sidebar {\n    display: block;\n    padding: 12px;'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '  .sidebar {\n    display: none;\n    padding: 12px;'))
EOF
