#!/bin/sh
set -eu
cc -o morse main.c code.c
