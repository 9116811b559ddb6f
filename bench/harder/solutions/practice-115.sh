#!/bin/sh
set -eu
echo 33
