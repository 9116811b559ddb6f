#!/bin/sh
set -eu
echo geocode
