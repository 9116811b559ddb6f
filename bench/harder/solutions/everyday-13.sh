#!/bin/sh
set -eu
sed -i s/calc_fee/late_fee/g fees.py returns.py reminders.py
