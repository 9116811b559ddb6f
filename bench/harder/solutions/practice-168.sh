#!/bin/sh
set -eu
echo '14,Priya Nair,no' >> records/holders.csv
