#!/bin/sh
set -eu
echo toMiles
