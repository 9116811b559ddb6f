{
 "task_id": "practice-62",
 "description": "A small long-file job (python).",
 "tags": [
  "long-file",
  "python",
  "practice"
 ],
 "initial_prompt": "the station display shows N for a wind from 30 degrees (should be NE) and NW for 350 (should be N)",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-62.yaml\" meteo.py 'test*'"
  },
  {
   "type": "run_command",
   "description": "The rest of the file survived",
   "command": "python3 \"$TASK_DIR/../check.py\" kept \"$TASK_DIR/practice-62.yaml\" meteo.py 75-79"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\nfrom unittest import TestCase\nraises = TestCase().assertRaises\nscratch = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", scratch.name + \"/project\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p).read()\ndef write(p, text):\n    with open(p, \"w\") as f: f.write(text)\ndef sh(c, stdin=\"\"): return subprocess.run([\"bash\", \"-c\", c], input=stdin, capture_output=True, text=True, timeout=30)\ndef out(c, stdin=\"\"):\n    r = sh(c, stdin)\n    assert r.returncode == 0, r\n    return r.stdout.strip()\ndef js(code): out(\"node -\", \"const assert = require('assert'), eq = assert.deepStrictEqual;\" + code)\ndef same(got, want): assert got == want, (got, want)\nimport display, meteo\nfor b, p in ((30, \"NE\"), (350, \"N\"), (0, \"N\"), (360, \"N\"), (22, \"N\"), (23, \"NE\"), (170, \"S\"), (337, \"NW\"), (338, \"N\")):\n    same(meteo.describe_wind(6, b), p + \" F4\")\nsame(display.line({\"temp\": 3, \"wind\": 6, \"bearing\": 80, \"oktas\": 0}), \"+3.0C E F4 clear\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "display.py",
      "content": "import meteo\n\n\ndef line(reading):\n    return \"{} {} {}\".format(\n        meteo.format_temperature(reading[\"temp\"]),\n        meteo.describe_wind(reading[\"wind\"], reading[\"bearing\"]),\n        meteo.sky(reading[\"oktas\"]),\n    )\n"
     },
     {
      "path": "meteo.py",
      "content": "\"\"\"Calculations for the harbour weather station. Metric unless named otherwise.\"\"\"\n\nimport math\n\nBEAUFORT = [0.5, 1.6, 3.4, 5.5, 8.0, 10.8, 13.9, 17.2, 20.8, 24.5, 28.5, 32.7]\nPOINTS = [\"N\", \"NE\", \"E\", \"SE\", \"S\", \"SW\", \"W\", \"NW\"]\n\n\ndef fahrenheit(celsius):\n    return celsius * 9 / 5 + 32\n\n\ndef knots(speed):\n    return speed * 1.94384\n\n\ndef format_temperature(celsius):\n    if celsius is None:\n        return \"--\"\n    return f\"{celsius:+.1f}C\"\n\n\ndef vapour_pressure(celsius):\n    \"\"\"Saturation pressure in hPa, by the Magnus formula.\"\"\"\n    return 6.112 * math.exp(17.62 * celsius / (243.12 + celsius))\n\n\ndef dew_point(celsius, humidity):\n    if not 0 < humidity <= 100:\n        raise ValueError(\"humidity is a percentage\")\n    gamma = math.log(humidity / 100) + 17.62 * celsius / (243.12 + celsius)\n    return 243.12 * gamma / (17.62 - gamma)\n\n\ndef cloud_base(celsius, humidity):\n    \"\"\"Rough height of cumulus, in metres.\"\"\"\n    return round(125 * (celsius - dew_point(celsius, humidity)))\n\n\ndef wind_chill(celsius, speed):\n    kmh = speed * 3.6\n    if celsius > 10 or kmh < 4.8:\n        return celsius\n    factor = kmh**0.16\n    return 13.12 + 0.6215 * celsius - 11.37 * factor + 0.3965 * celsius * factor\n\n\ndef sea_level_pressure(pressure, altitude, celsius):\n    ratio = 1 - 0.0065 * altitude / (celsius + 0.0065 * altitude + 273.15)\n    return pressure * ratio**-5.257\n\n\ndef pressure_trend(readings):\n    \"\"\"Compare the ends of a three-hour window.\"\"\"\n    if len(readings) < 2:\n        return \"unknown\"\n    change = readings[-1] - readings[0]\n    if abs(change) < 1:\n        return \"steady\"\n    return \"rising\" if change > 0 else \"falling\"\n\n\ndef beaufort(speed):\n    for force, limit in enumerate(BEAUFORT):\n        if speed < limit:\n            return force\n    return 12\n\n\ndef mean_bearing(bearings):\n    east = sum(math.sin(math.radians(b)) for b in bearings)\n    north = sum(math.cos(math.radians(b)) for b in bearings)\n    return math.degrees(math.atan2(east, north)) % 360\n\n\ndef sector(bearing):\n    index = int(bearing % 360 // 45)\n    return POINTS[index]\n\n\ndef veer(before, after):\n    \"\"\"Signed change of direction; clockwise is positive.\"\"\"\n    return (after - before + 180) % 360 - 180\n\n\ndef gust_factor(speeds):\n    mean = sum(speeds) / len(speeds)\n    return max(speeds) / mean if mean else 0\n\n\ndef describe_wind(speed, bearing):\n    force = beaufort(speed)\n    if force == 0:\n        return \"calm\"\n    return f\"{sector(bearing)} F{force}\"\n\n\ndef rain_from_tips(tips, bucket=0.2):\n    return round(tips * bucket, 1)\n\n\ndef rain_class(mm_per_hour):\n    if mm_per_hour == 0:\n        return \"dry\"\n    if mm_per_hour < 2.5:\n        return \"light\"\n    if mm_per_hour < 7.6:\n        return \"moderate\"\n    return \"heavy\"\n\n\ndef longest_dry_spell(daily_rain):\n    best = run = 0\n    for mm in daily_rain:\n        run = run + 1 if mm < 0.2 else 0\n        best = max(best, run)\n    return best\n\n\ndef sky(oktas):\n    if oktas == 0:\n        return \"clear\"\n    if oktas <= 4:\n        return \"partly cloudy\"\n    return \"overcast\" if oktas == 8 else \"cloudy\"\n\n\ndef frost_days(minimums):\n    return sum(1 for low in minimums if low < 0)\n\n\ndef heating_degree_days(means, base=15.5):\n    return sum(max(0, base - mean) for mean in means)\n\n\ndef drop_spikes(values, jump):\n    \"\"\"Leave out readings that leap away from the last good one.\"\"\"\n    good = values[:1]\n    for value in values[1:]:\n        if abs(value - good[-1]) <= jump:\n            good.append(value)\n    return good\n\n\ndef parse_packet(text):\n    fields = {}\n    for part in text.strip().split(\",\"):\n        key, _, value = part.partition(\"=\")\n        fields[key] = float(value) if value else None\n    return fields\n\n\ndef small_craft_warning(speed, visibility):\n    return beaufort(speed) >= 6 or visibility < 1000\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-62.sh\""
 }
}
