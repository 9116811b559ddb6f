#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('content/tour.json')
p.write_text(p.read_text().replace('    "egypt": { "title": "Ancient Egypt", "next": "coins", "stepFreeNext": "textiles" },\n', ''))
p = Path('content/tour.json')
p.write_text(p.read_text().replace('"next": "egypt"', '"next": "coins"'))
p = Path('content/tour.json')
p.write_text(p.read_text().replace('"stepFreeNext": "egypt"', '"stepFreeNext": "textiles"'))
EOF
