#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('README.md')
p.write_text(p.read_text().replace('docs/firing', 'docs/kiln/firing'))
p = Path('docs/firing.md')
p.write_text(p.read_text().replace('(glazes', '(../glazes'))
p = Path('docs/firing.md')
p.write_text(p.read_text().replace('kiln/', ''))
p = Path('docs/glazes.md')
p.write_text(p.read_text().replace('(firing', '(kiln/firing'))
p = Path('docs/kiln/safety.md')
p.write_text(p.read_text().replace('../', ''))
EOF
mv docs/firing.md docs/kiln/
