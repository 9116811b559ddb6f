#!/bin/sh
set -eu
python3 tools/gen.py --profile air --out link/messages.py
