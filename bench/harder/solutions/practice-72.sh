#!/bin/sh
set -eu
echo 75
