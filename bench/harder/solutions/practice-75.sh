#!/bin/sh
set -eu
echo Jonas
