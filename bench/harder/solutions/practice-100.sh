#!/bin/sh
set -eu
mv rates.py claims/
sed -i 's/[.]parent /.parent.parent /' claims/rates.py
sed -i 's/^from rates/from claims.rates/; s/^import rates/from claims import rates/' claim.py claims/trip.py test_trip.py
