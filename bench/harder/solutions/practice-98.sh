#!/bin/sh
set -eu
cat > site/slug.js <<'EOF'
function slugify(text) {
  return text.toLowerCase().replace(/[^a-z0-9]+/g, '-').replace(/^-|-$/g, '');
}

module.exports = { slugify };
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('site/pages.js')
old = "function slugify(text) {\n  return text.toLowerCase().replace(/[^a-z0-9]+/g, '-').replace(/^-|-$/g, '');\n}\n"
assert old in p.read_text()
p.write_text(p.read_text().replace(old, "const { slugify } = require('./slug');\n"))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('site/feed.js')
old = "function slugify(text) {\n  return text.toLowerCase().replace(/ /g, '-');\n}\n"
assert old in p.read_text()
p.write_text(p.read_text().replace(old, "const { slugify } = require('./slug');\n"))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('site/archive.js')
old = "const toSlug = (text) => text.toLowerCase().replace(/\\W+/g, '-');\n"
assert old in p.read_text()
p.write_text(p.read_text().replace(old, "const { slugify } = require('./slug');\n"))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('site/archive.js')
old = 'toSlug'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'slugify'))
EOF
