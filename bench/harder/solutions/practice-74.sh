#!/bin/sh
set -eu
echo 36
