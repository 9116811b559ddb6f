#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('src/colour.c')
p.write_text(p.read_text().replace("    if (text[0] != '#'", "    if (text[0] == '#' && strlen(text) == 4) {\n        char full[] = {'#', text[1], text[1], text[2], text[2], text[3], text[3], 0};\n        return colour_parse(full, rgb);\n    }\n    if (text[0] != '#'"))
EOF
