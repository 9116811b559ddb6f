#!/bin/sh
set -eu
chmod +x scripts/feed.sh
