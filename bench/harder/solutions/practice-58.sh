#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('src/booking.js')
p.write_text(p.read_text().replace('(room, guest, nights, breakfast = false)', '({ room, guest, nights, breakfast = false })'))
p = Path('src/desk.js')
p.write_text(p.read_text().replace("'single', name, 1", "{ room: 'single', guest: name, nights: 1 }"))
p = Path('src/desk.js')
p.write_text(p.read_text().replace("'double', name, 2, true", "{ room: 'double', guest: name, nights: 2, breakfast: true }"))
p = Path('src/agency/import.js')
p.write_text(p.read_text().replace("kind, surname, Number(count), extras === 'B'", "{ room: kind, guest: surname, nights: Number(count), breakfast: extras === 'B' }"))
EOF
