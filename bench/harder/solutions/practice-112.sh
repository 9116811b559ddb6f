#!/bin/sh
set -eu
echo 37
