#!/bin/sh
set -eu
echo OffPeakOnly
