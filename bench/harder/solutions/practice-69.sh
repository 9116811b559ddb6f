#!/bin/sh
set -eu
for f in inbox/[0-9]*; do
  year=$(basename "$f" | cut -c1-4)
  mkdir -p "bills/$year"
  mv "$f" "bills/$year/"
done
