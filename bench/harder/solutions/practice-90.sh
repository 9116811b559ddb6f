#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('parse.js')
old = '([+-]'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '(?:kh(\\d+))?([+-]'))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('parse.js')
old = 'bonus: Number(m[3]'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'keep: Number(m[3] || m[1] || 1), bonus: Number(m[4]'))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('roll.js')
old = 'bonus } = parse(text);'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'keep, bonus } = parse(text);\n  if (keep > count) throw new Error(`bad dice: ${text}`);'))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('roll.js')
old = 'faces.reduce'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'faces.sort((a, b) => b - a).slice(0, keep).reduce'))
EOF
