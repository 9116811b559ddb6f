#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('Makefile')
p.write_text(p.read_text().replace('args.o', 'args.o volume.o'))
p = Path('Makefile')
p.write_text(p.read_text().replace('$@ $(OBJS)', '$@ $(OBJS) -lm'))
EOF
