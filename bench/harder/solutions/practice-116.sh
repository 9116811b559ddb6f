#!/bin/sh
set -eu
echo 603
