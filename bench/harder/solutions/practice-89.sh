#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('file_frames.py')
old = '    args ='
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '    parser.add_argument("--dry-run", action="store_true")\n    args ='))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('file_frames.py')
old = 'away(frame)'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'away(frame, args.dry_run)'))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('mover.py')
old = 'away(frame)'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'away(frame, dry_run=False)'))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('mover.py')
old = '    folder.mkdir'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '    if dry_run:\n        return folder / frame.name\n    folder.mkdir'))
EOF
