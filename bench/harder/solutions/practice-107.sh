#!/bin/sh
set -eu
tar czf thesis.tar.gz --exclude='*.aux' --exclude='*.log' --exclude=private thesis
