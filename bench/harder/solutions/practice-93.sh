#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('sla.py')
old = '\n\nDAYS'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '\nfrom pathlib import Path\n\nLINES = Path(__file__).with_name("closed.txt").read_text().splitlines()\nCLOSED = {line.split("#")[0].strip() for line in LINES}\nDAYS'))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('sla.py')
old = '< 5'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '< 5 and day.isoformat() not in CLOSED'))
EOF
