#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('pyproject.toml')
p.write_text(p.read_text().replace('version = "0.7.3"', 'version = "0.8.0"'))
p = Path('pyproject.toml')
p.write_text(p.read_text().replace('    "pytest>=8.1",\n', ''))
p = Path('pyproject.toml')
p.write_text(p.read_text().replace('"ruff>=0.4"', '"ruff>=0.4", "pytest>=8.1"'))
EOF
