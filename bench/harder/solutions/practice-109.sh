#!/bin/sh
set -eu
mkdir corrupt
cd download
for f in $(sha256sum -c SHA256SUMS 2>/dev/null | sed -n 's/: FAILED$//p'); do mv "$f" ../corrupt/; done
