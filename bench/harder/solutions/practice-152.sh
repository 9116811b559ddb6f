#!/bin/sh
set -eu
python3 tools/seat.py guests.csv > seating.txt
