#!/bin/sh
set -eu
tar czf recipes.tar.gz recipes
