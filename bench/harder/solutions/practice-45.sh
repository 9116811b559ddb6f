#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('bin/tally.sh')
p.write_text(p.read_text().replace('grep -v \'^#\' "$file" | ', ''))
p = Path('bin/tally.sh')
p.write_text(p.read_text().replace('done\n', 'done < <(grep -v \'^#\' "$file")\n'))
EOF
