#!/bin/sh
set -eu
node tools/index.js
