#!/bin/sh
set -eu
echo stock-import
