#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('ops.c')
old = '{"le", op_lt},'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '{"le", op_le},\n    {"mod", op_mod},'))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('ops.c')
old = 'static const struct'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'static void op_mod(void)\n{\n    long b = pop();\n    long a = pop();\n    if (b == 0)\n        die("division by zero");\n    push(a % b);\n}\n\nstatic const struct'))
EOF
