#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('meteo.py')
p.write_text(p.read_text().replace('int(bearing % 360 // 45)', 'int((bearing + 22.5) % 360 // 45)'))
EOF
