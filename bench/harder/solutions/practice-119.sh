#!/bin/sh
set -eu
cat > locales/de.json <<'EOF'
{
  "nav": {
    "home": "Start",
    "trails": "Wege",
    "huts": "Huts"
  },
  "trail": {
    "length": "Länge: {km} km",
    "closed": "Closed until {date}",
    "level": {
      "easy": "Leicht",
      "hard": "Hard"
    }
  },
  "footer": {
    "contact": "Contact us"
  }
}
EOF
