#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('src/results.js')
old = '${escapeHtml(q)}'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '${mark(q, needle)}'))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('src/results.js')
old = 'function renderResults'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, "function mark(text, needle) {\n  if (!needle) return escapeHtml(text);\n  const pattern = new RegExp(`(${needle.replace(/[^\\w\\s]/g, '\\\\$&')})`, 'i');\n  return text.split(pattern).map((s, i) => (i % 2 ? `<mark>${escapeHtml(s)}</mark>` : escapeHtml(s))).join('');\n}\n\nfunction renderResults"))
EOF
