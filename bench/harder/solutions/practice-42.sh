#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('game/character.py')
p.write_text(p.read_text().replace('bag=[]', 'bag=()'))
p = Path('game/character.py')
p.write_text(p.read_text().replace('= bag', '= list(bag)'))
EOF
