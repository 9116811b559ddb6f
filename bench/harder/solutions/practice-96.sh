#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('index.html')
old = '    <button>'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '    <label for="phone">Phone</label>\n    <input id="phone" name="phone" type="tel">\n    <button>'))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('validate.js')
old = '  return errors'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, "  if (values.phone && !/^\\d{7,15}$/.test(values.phone.replace(/[ -]/g, ''))) errors.phone = 'That phone number looks wrong';\n  return errors"))
EOF
