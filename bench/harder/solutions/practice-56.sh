#!/bin/sh
set -eu
cat > migrations/004_organic.sql <<'EOF'
ALTER TABLE plots ADD COLUMN organic INTEGER NOT NULL DEFAULT 0;
UPDATE plots SET organic = 1 WHERE area = 'orchard';
EOF
