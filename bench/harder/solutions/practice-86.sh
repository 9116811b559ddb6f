#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('lib/tally.js')
old = 'files.forEach(async (file) => {'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'for (const file of files) {'))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('lib/tally.js')
old = '  });\n  return'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '  }\n  return'))
EOF
