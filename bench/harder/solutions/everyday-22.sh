#!/bin/sh
set -eu
python3 tools/seat.py --event saturday --out saturday.txt
