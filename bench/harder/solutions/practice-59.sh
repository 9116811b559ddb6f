#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('ops.h')
p.write_text(p.read_text().replace('OP_DIV,', 'OP_DIV, OP_MOD,'))
p = Path('lexer.c')
p.write_text(p.read_text().replace('"div"', '"div", "mod"'))
p = Path('exec.c')
p.write_text(p.read_text().replace('    default:', '    case OP_MOD:\n        if (b == 0)\n            return -1;\n        *result = a % b;\n        return 0;\n    default:'))
EOF
