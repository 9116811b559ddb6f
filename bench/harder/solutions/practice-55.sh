#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('site/apply.html')
p.write_text(p.read_text().replace('<label for="fence">', '<label for="phone">Phone</label>\n      <input id="phone" name="phone" type="tel">\n    </div>\n    <div class="field">\n      <label for="fence">'))
EOF
