#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('sites.conf')
old = 'server {\n    listen 443 ssl;\n    server_name wiki.example.org;\n    include snippets/tls.conf;\n    client_max_body_size 2m;\n    access_log /var/log/nginx/wiki.log;\n\n    location / {\n        proxy_pass http://127.0.0.1:8007;\n        proxy_set_header Host $host;\n        proxy_read_timeout 30s;\n    }\n}\n'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'server {\n    listen 443 ssl;\n    server_name wiki.example.org;\n    include snippets/tls.conf;\n    client_max_body_size 50m;\n    access_log /var/log/nginx/wiki.log;\n\n    location / {\n        proxy_pass http://127.0.0.1:8007;\n        proxy_set_header Host $host;\n        proxy_read_timeout 30s;\n    }\n}\n'))
EOF
python3 - <<'EOF'
from pathlib import Path
p = Path('sites.conf')
old = 'server {\n    listen 443 ssl;\n    server_name files.example.org;\n    include snippets/tls.conf;\n    client_max_body_size 2m;\n    access_log /var/log/nginx/files.log;\n\n    location / {\n        proxy_pass http://127.0.0.1:8010;\n        proxy_set_header Host $host;\n        proxy_read_timeout 30s;\n    }\n}\n'
assert old in p.read_text()
p.write_text(p.read_text().replace(old, 'server {\n    listen 443 ssl;\n    server_name files.example.org;\n    include snippets/tls.conf;\n    client_max_body_size 2m;\n    access_log /var/log/nginx/files.log;\n\n    location / {\n        proxy_pass http://127.0.0.1:8010;\n        proxy_set_header Host $host;\n        proxy_read_timeout 120s;\n    }\n}\n'))
EOF
