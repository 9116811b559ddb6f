{
 "task_id": "practice-57",
 "description": "A small multi-file job (python).",
 "tags": [
  "multi-file",
  "python",
  "practice"
 ],
 "initial_prompt": "haversine is copy pasted in two modules. move it to a new trails/geo.py and have both import it from there",
 "agent": {
  "type": "pi"
 },
 "run_limits": {
  "max_turns": 20,
  "turn_timeout": 600,
  "task_timeout": 660
 },
 "success_criteria": [
  {
   "type": "run_command",
   "description": "No other file was touched",
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-57.yaml\" trails/route.py trails/huts.py trails/geo.py 'test*'"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\nfrom unittest import TestCase\nraises = TestCase().assertRaises\nscratch = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", scratch.name + \"/project\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p).read()\ndef write(p, text):\n    with open(p, \"w\") as f: f.write(text)\ndef sh(c, stdin=\"\"): return subprocess.run([\"bash\", \"-c\", c], input=stdin, capture_output=True, text=True, timeout=30)\ndef out(c, stdin=\"\"):\n    r = sh(c, stdin)\n    assert r.returncode == 0, r\n    return r.stdout.strip()\ndef js(code): out(\"node -\", \"const assert = require('assert'), eq = assert.deepStrictEqual;\" + code)\ndef same(got, want): assert got == want, (got, want)\nfrom trails import geo, huts, route\nsame(round(geo.haversine((0, 0), (0, 1))), 111); same(round(route.route_km([(0, 0), (0, 1), (0, 2)])), 222)\nsame(route.slope_length(3, 4), 5); same(huts.nearest_hut((46.7, 10.8)), \"Gams\")\nfor p in (\"trails/route.py\", \"trails/huts.py\"): assert \"def haversine\" not in read(p) and \"geo\" in read(p)\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "trails/__init__.py",
      "content": "\"\"\"Hiking route helpers.\"\"\"\n"
     },
     {
      "path": "trails/route.py",
      "content": "from math import asin, cos, radians, sin, sqrt\n\nEARTH_KM = 6371\n\n\ndef haversine(a, b):\n    lat1, lon1, lat2, lon2 = map(radians, (*a, *b))\n    h = sin((lat2 - lat1) / 2) ** 2 + cos(lat1) * cos(lat2) * sin((lon2 - lon1) / 2) ** 2\n    return 2 * EARTH_KM * asin(sqrt(h))\n\n\ndef route_km(points):\n    return sum(haversine(a, b) for a, b in zip(points, points[1:]))\n\n\ndef slope_length(flat, climb):\n    return sqrt(flat**2 + climb**2)\n"
     },
     {
      "path": "trails/huts.py",
      "content": "from math import asin, cos, radians, sin, sqrt\n\nEARTH_KM = 6371\nHUTS = {\"Adler\": (47.1, 11.2), \"Gams\": (46.8, 10.9)}\n\n\ndef haversine(a, b):\n    lat1, lon1, lat2, lon2 = map(radians, (*a, *b))\n    h = sin((lat2 - lat1) / 2) ** 2 + cos(lat1) * cos(lat2) * sin((lon2 - lon1) / 2) ** 2\n    return 2 * EARTH_KM * asin(sqrt(h))\n\n\ndef nearest_hut(point):\n    return min(HUTS, key=lambda name: haversine(point, HUTS[name]))\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-57.sh\""
 }
}
