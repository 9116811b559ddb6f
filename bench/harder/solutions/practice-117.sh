#!/bin/sh
set -eu
echo compact.sh
