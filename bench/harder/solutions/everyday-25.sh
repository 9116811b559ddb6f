#!/bin/sh
set -eu
echo 7
