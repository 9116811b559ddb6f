#!/bin/sh
set -eu
echo Yvette
