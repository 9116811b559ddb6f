#!/bin/sh
set -eu
tar czf handin.tar.gz --exclude='*.aux' --exclude='*.log' --exclude=private thesis
