#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('history.js')
p.write_text(p.read_text().replace('this.past = [];', 'this.past = [];\n    this.future = [];'))
p = Path('history.js')
p.write_text(p.read_text().replace('= state;', '= state;\n    this.future = [];'))
p = Path('history.js')
p.write_text(p.read_text().replace('    this.present = this.past.pop', '    this.future.push(this.present);\n    this.present = this.past.pop'))
p = Path('history.js')
p.write_text(p.read_text().replace('  // TODO: redo(). Reverses', '  redo() {\n    if (this.future.length === 0) return false;\n    this.past.push(this.present);\n    this.present = this.future.pop();\n    return true;\n  }\n  // redo() reverses'))
EOF
