#!/bin/sh
set -eu
sed -i 's/calc/fare_for/' fares.py receipt.py quote.py
