#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('lib/quote.js')
p.write_text(p.read_text().replace('parcels.forEach(async (parcel) => {', 'for (const parcel of parcels) {'))
p = Path('lib/quote.js')
p.write_text(p.read_text().replace('  });', '  }'))
EOF
