#!/bin/sh
set -eu
grep ERROR logs/lift.log > errors.txt
