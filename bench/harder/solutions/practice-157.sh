#!/bin/sh
set -eu
tar czf patterns.tar.gz patterns
