#!/bin/sh
set -eu
sed -i 's/DIR/PHOTO_DIR/' album.conf count.sh first.sh
