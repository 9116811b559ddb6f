#!/bin/sh
set -eu
cat > site/menu.json <<'EOF'
{
  "mains": [
    {"name": "Falafel wrap", "price": 7.5, "vegan": true},
    {"name": "Halloumi bowl", "price": 9, "vegan": false}
  ],
  "drinks": [
    {"name": "Mint tea", "price": 2.5, "vegan": true},
    {"name": "Ayran", "price": 3, "vegan": false},
    {"name": "Lemonade", "price": 3.25, "vegan": true}
  ],
  "sweets": [
    {"name": "Baklava", "price": 3.5, "vegan": false}
  ]
}
EOF
