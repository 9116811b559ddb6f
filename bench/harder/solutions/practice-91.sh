#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('check_disk.sh')
old = 'tail -n +2 | while'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'code=0\nread -r _\nwhile'))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('check_disk.sh')
old = '    echo "CRIT'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '    code=2\n    echo "CRIT'))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('check_disk.sh')
old = '    echo "WARN'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '    [ "$code" = 2 ] || code=1\n    echo "WARN'))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('check_disk.sh')
old = 'done\n'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'done\nexit "$code"\n'))
EOF
