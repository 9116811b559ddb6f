#!/bin/sh
set -eu
cd minutes
for f in Board\ meeting\ [0-9]*; do
  mv "$f" "$(echo "$f" | sed -E 's/.* (..)\.(..)\.(....)/\3-\2-\1/')"
done
