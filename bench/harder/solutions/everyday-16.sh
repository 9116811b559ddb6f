#!/bin/sh
set -eu
sed -i 's#./common.sh#./lib/common.sh#' announce.sh tag.sh next.sh
