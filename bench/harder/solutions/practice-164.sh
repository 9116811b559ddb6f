#!/bin/sh
set -eu
echo CAST_REHEARSE
