#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('src/engine.js')
old = 'hero.hp += item.restores'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'hero.hp = Math.min(hero.maxHp, hero.hp + item.restores)'))
EOF
