#!/bin/sh
set -eu
sed '/^def route_km/,$d' trails/route.py > trails/geo.py
sed -i '/^def haversine/,/return 2/d; s/^EARTH_KM.*/from .geo import haversine/' trails/route.py trails/huts.py
