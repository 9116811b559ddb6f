#!/bin/sh
set -eu
sed -i 's/redbox/notice/' css/pool.css index.html lessons.html
