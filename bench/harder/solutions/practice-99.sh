#!/bin/sh
set -eu
sed -i '/failed/s/log_msg("/log_msg(LOG_ERROR, "/; s/log_msg("/log_msg(LOG_INFO, "/' main.c motor.c battery.c
sed -i 's/log_msg(const/log_msg(enum log_level level, const/' log.c log.h
python3 - <<'EOF'
from pathlib import Path
p = Path('log.h')
old = 'void'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'enum log_level { LOG_INFO, LOG_ERROR };\nvoid'))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('log.c')
old = '"%s\\n", text'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, '"%s: %s\\n", level == LOG_ERROR ? "ERROR" : "INFO", text'))
EOF
