#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('hives/model.py')
old = 'celsius: float'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'celsius: float\n    humidity: float | None = None'))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('hives/wire.py')
old = 'celsius ='
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'celsius, *rest ='))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('hives/wire.py')
old = '(celsius))'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '(celsius), *map(float, rest))'))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('hives/sheet.py')
old = '"celsius"]'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '"celsius", "humidity"]'))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('hives/sheet.py')
old = 'r.celsius]'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'r.celsius, r.humidity]'))
EOF
