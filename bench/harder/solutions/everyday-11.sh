#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('ops.c')
old = '    default:'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, "    case '%':\n        if (b == 0)\n            return -1;\n        *out = a % b;\n        return 0;\n    default:"))
EOF
