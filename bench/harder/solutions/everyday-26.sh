#!/bin/sh
set -eu
echo file_away
