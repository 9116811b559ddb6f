#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('podcast.sh')
p.write_text(p.read_text().replace("sed 's/[^a-z0-9]/-/g'", 'tr -d "\'" | sed -E \'s/[^a-z0-9]+/-/g; s/^-//; s/-$//\''))
EOF
