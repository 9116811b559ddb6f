#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('reducer.js')
old = 'nursery, target: clamp(action.value, 5, 28)'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'nursery, target: clamp(action.value, 16, 22)'))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('reducer.js')
old = "'LEAVE_HOME':\n      return { ...state, away: true };"
assert old in p.read_text()
p.write_text(p.read_text().replace(old, "'LEAVE_HOME': {\n      const next = { ...state, away: true };\n      for (const room of Object.keys(state)) {\n        if (room !== 'away' && room !== 'porch') next[room] = { ...state[room], light: false };\n      }\n      return next;\n    }"))
EOF
