#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('campsite.py')
old = '    def occupancy'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '    def count_dogs(self, night):\n        return sum(b.dogs for b in self.bookings if b.covers(night))\n\n    def occupancy'))
EOF
