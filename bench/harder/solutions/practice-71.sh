#!/bin/sh
set -eu
tail -n +2 signups.csv | cut -d, -f2 | grep -vixF -f door/saturday.txt -f door/sunday.txt | sort -u > noshows.txt
