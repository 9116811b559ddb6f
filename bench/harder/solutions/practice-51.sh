#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('src/render.js')
p.write_text(p.read_text().replace('(\\w+)\\}', '(\\w+)(?:\\|([^}]*))?\\}'))
p = Path('src/render.js')
p.write_text(p.read_text().replace('(_, key) => {', '(_, key, fallback) => {\n    if (values[key] == null && fallback !== undefined) return fallback;'))
EOF
