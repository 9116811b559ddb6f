#!/bin/sh
set -eu
mkdir rides; mv ./*.gpx rides/
