#!/bin/sh
set -eu
cat > members.csv <<'EOF'
name,email,voice,updated
Ben Roy,ben@example.org,bass,2024-03-10
"Okafor, Ada",ADA@example.org,soprano,2024-01-20
Ben Roy,ben.roy@example.net,bass,2023-07-07
Di Marsh,di@example.org,alto,2023-11-30
Cy Lund,Cy@Example.org,bass,2024-06-02
Eli Voss,eli@example.org,tenor,2020-01-12
EOF
