#!/bin/sh
set -eu
python3 -m tools.timetable --first 06:40 --every 45 --out public/weekday.txt
python3 -m tools.timetable --first 09:15 --every 120 --out public/sunday.txt
