#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('apiary/records.py')
p.write_text(p.read_text().replace('float(row["kg"])', 'float(row["kg"]) if row["kg"] else None'))
p = Path('apiary/summary.py')
p.write_text(p.read_text().replace('    return {hive: (len(kgs), sum(kgs) / len(kgs)) for hive, kgs in groups.items()}', '    result = {}\n    for hive, kgs in groups.items():\n        known = [k for k in kgs if k is not None]\n        result[hive] = (len(kgs), sum(known) / max(len(known), 1))\n    return result'))
EOF
