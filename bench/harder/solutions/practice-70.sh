#!/bin/sh
set -eu
python3 - <<'EOF'
import csv, sqlite3
db = sqlite3.connect("survey.db")
db.executescript(open("db/schema.sql").read())
db.executemany("INSERT INTO sightings VALUES (?, ?, ?)", list(csv.reader(open("data/sightings.csv")))[1:])
db.commit()
EOF
