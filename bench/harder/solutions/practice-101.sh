#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('package.json')
old = '  "scripts"'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '  "type": "module",\n  "scripts"'))
EOF
sed -i -E "s/^const (.*) = require\('(.*)'\);/import \1 from '\2.js';/; s/^module.exports =/export/; s/^exports.NAMES.*/export { NAMES };/; s/^exports[.]/export const /" cli.js lib/*.js
