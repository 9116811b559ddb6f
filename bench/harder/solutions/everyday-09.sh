#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('forum/rules.js')
old = '  if (!form.email'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, "  if (form.username.length > 16) errors.push('username too long');\n  if (!form.email"))
EOF
