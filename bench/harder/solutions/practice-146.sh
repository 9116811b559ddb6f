#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('include/rect.h')
old = 'int h);\n'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'int h);\nint rect_perimeter(int w, int h);\n'))
EOF
printf '\nint rect_perimeter(int w, int h)\n{\n    return 2 * (w + h);\n}\n' >> src/rect.c
