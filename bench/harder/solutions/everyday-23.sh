#!/bin/sh
set -eu
grep -h ERROR logs/*.log > errors.txt
