#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('site/index.html')
old = '  </nav>'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '    <a class="tab" href="contact.html">Contact</a>\n  </nav>'))
EOF
