#!/bin/sh
set -eu
python3 - <<'EOF'
import csv, glob, sqlite3
db = sqlite3.connect("fleet.db")
for path in ["db/schema.sql", *sorted(glob.glob("db/migrations/*.sql"))]:
    db.executescript(open(path).read())
db.executemany("insert into vans values (?, ?, ?, ?)", list(csv.reader(open("vans.csv")))[1:])
db.commit()
EOF
