#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('dice/results.js')
old = 'module.exports = { highest, allSame'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'function sum(rolls) {\n  return rolls.reduce((a, b) => a + b, 0);\n}\n\nmodule.exports = { highest, allSame, sum'))
EOF
