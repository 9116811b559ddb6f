#!/bin/sh
set -eu
echo 8
