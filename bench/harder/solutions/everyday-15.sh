#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('src/rect.h')
old = 'height);\n'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'height);\nint rect_perimeter(int width, int height);\n'))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('src/rect.c')
old = '}\n'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '}\n\nint rect_perimeter(int width, int height)\n{\n    return 2 * (width + height);\n}\n'))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('src/main.c')
old = '    return 0'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '    printf("perimeter %d\\n", rect_perimeter(width, height));\n    return 0'))
EOF
