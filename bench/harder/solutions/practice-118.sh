#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('ops/crontab')
old = '0 23 * * *'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '30 2 * * 1-5'))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('ops/crontab')
old = '*/5 * * * * /opt/bin/poll.sh fax'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '# */5 * * * * /opt/bin/poll.sh fax'))
EOF
