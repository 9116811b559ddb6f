#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('chem/formula.py')
old = '    if PART.sub'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '    while m := re.search(r"\\(([^()]+)\\)(\\d*)", formula):\n        flat = "".join(f"{s}{n * int(m[2] or 1)}" for s, n in atoms(m[1]).items())\n        formula = formula[: m.start()] + flat + formula[m.end() :]\n    if PART.sub'))
EOF
