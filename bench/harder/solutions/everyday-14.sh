#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('settings.js')
old = '8,\n'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '8,\n  BOOKING_FEE: 1.5,\n'))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('checkout.js')
old = '1.5'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'settings.BOOKING_FEE'))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('refund.js')
old = '1.5'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'settings.BOOKING_FEE'))
EOF
