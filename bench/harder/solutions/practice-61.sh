#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('receipt.py')
p.write_text(p.read_text().replace('"Thank you"', 't("thanks")'))
p = Path('locales/en.json')
p.write_text(p.read_text().replace('"\n}', '",\n  "thanks": "Thank you"\n}'))
p = Path('locales/de.json')
p.write_text(p.read_text().replace('"\n}', '",\n  "thanks": "Danke"\n}'))
p = Path('locales/fr.json')
p.write_text(p.read_text().replace('"\n}', '",\n  "thanks": "Merci"\n}'))
EOF
