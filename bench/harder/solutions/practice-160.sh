#!/bin/sh
set -eu
echo toPlain
