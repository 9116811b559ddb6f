#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('records/vaccinations.csv')
p.write_text(p.read_text().replace('03/04/2024', '2024-04-03'))
p = Path('records/vaccinations.csv')
p.write_text(p.read_text().replace('28/11/2023', '2023-11-28'))
p = Path('records/vaccinations.csv')
p.write_text(p.read_text().replace('7/2/2024', '2024-02-07'))
p = Path('records/vaccinations.csv')
p.write_text(p.read_text().replace('12/1/2024', '2024-01-12'))
p = Path('records/vaccinations.csv')
p.write_text(p.read_text().replace('01/10/2023', '2023-10-01'))
EOF
