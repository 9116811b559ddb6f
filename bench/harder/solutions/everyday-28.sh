#!/bin/sh
set -eu
echo ST_NO_AIRFLOW
