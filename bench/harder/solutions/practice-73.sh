#!/bin/sh
set -eu
echo isStraight
