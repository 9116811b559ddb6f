#!/bin/sh
set -eu
echo 'POLL_SECONDS = int(os.environ.get("POLL_SECONDS", "45"))' >> station/settings.py
echo POLL_SECONDS=45 >> .env.example
