#!/bin/sh
set -eu
mv lib/stuff.js lib/money.js
sed -i 's/stuff/money/' lib/split.js bill.js
