#!/bin/sh
set -eu
echo 23
