#!/bin/sh
set -eu
echo test_vowel_count
