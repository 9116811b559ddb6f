#!/bin/sh
set -eu
python3 - <<'EOF'
from pathlib import Path
p = Path('parking/errors.py')
p.write_text(p.read_text().replace('class GarageFull', 'class NotParked(GarageError):\n    pass\n\n\nclass GarageFull'))
p = Path('parking/garage.py')
p.write_text(p.read_text().replace(', GarageFull', ', GarageFull, NotParked'))
p = Path('parking/garage.py')
p.write_text(p.read_text().replace('    def spaces', '    def leave(self, plate):\n        bay = self._taken.pop(normalise(plate), None)\n        if bay is None:\n            raise NotParked(plate)\n        heapq.heappush(self._free, bay)\n        return bay\n\n    def spaces'))
EOF
