#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('seqstat.c')
old = 'static void'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'static long gc, known;\n\nstatic void'))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('seqstat.c')
old = '%ld\\n", name, length);'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '%ld\\t%.1f\\n", name, length, known ? 100.0 * gc / known : 0.0);\n    gc = known = 0;'))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('seqstat.c')
old = '*p))\n                length++;'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, "*p)) {\n                int base = toupper((unsigned char)*p);\n                length++;\n                known += base != 'N';\n                gc += base == 'G' || base == 'C';\n            }"))
EOF
