#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('hub/automations.yaml')
p.write_text(p.read_text().replace('minutes: 5\n\n  - id: garage_left', 'minutes: 15\n\n  - id: garage_left'))
p = Path('hub/automations.yaml')
p.write_text(p.read_text().replace('lawn_watering\n    enabled: true', 'lawn_watering\n    enabled: false'))
EOF
