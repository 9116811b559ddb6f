#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('league.js')
p.write_text(p.read_text().replace('function standings(results) {\n  const rows = teams(results).map((team) => record(team, results));\n  return rows.sort((a, b) => {\n    if (a.points !== b.points) return b.points - a.points;\n', 'function standings(results) {\n  const rows = teams(results).map((team) => record(team, results));\n  return rows.sort((a, b) => {\n    if (a.points !== b.points) return b.points - a.points;\n    const gap = b.scored - b.conceded - (a.scored - a.conceded);\n    if (gap) return gap;\n'))
EOF
