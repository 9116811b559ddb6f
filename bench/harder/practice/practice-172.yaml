{
 "task_id": "practice-172",
 "description": "A small long-file job (python).",
 "tags": [
  "long-file",
  "python",
  "practice"
 ],
 "initial_prompt": "python3 brew.py on my pale ale:\n\n  File \"brewing.py\", in bitterness\n    total += utilisation(gravity, hop[\"minutes\"]) * milligrams / liters\nNameError: name 'liters' is not defined. Did you mean: 'litres'?",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-172.yaml\" brewing.py 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The rest of the file survived",
   "command": "python3 \"$TASK_DIR/../check.py\" kept \"$TASK_DIR/practice-172.yaml\" brewing.py 77-85 2 4 15 22 29 32 33 36 37 40 41 44 45 53 54 59 60 63 64 68 69 75 76 86 87 95 96 102 103 106 107 110 111 116 117 122 123 126 127 137 138 142 143 153"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nassert \"IBU 28\" in sh(\"python3 brew.py\")\nimport brewing\nr = json.loads(read(\"pale-ale.json\")); r[\"litres\"] = 10\neq(round(brewing.bitterness(r), 5), round(brewing.utilisation(brewing.original_gravity(r), 60) * 240, 5))\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "brewing.py",
      "content": "\"\"\"Sums for home brewing. Weights are metric and temperatures are Celsius.\"\"\"\n\nimport math\n\n# Extract in litre-degrees a kilo, and colour in Lovibond.\nMALTS = {\n    \"pale\": (305, 3),\n    \"pilsner\": (308, 2),\n    \"munich\": (295, 9),\n    \"wheat\": (315, 2),\n    \"crystal\": (275, 60),\n    \"chocolate\": (240, 350),\n    \"roast barley\": (220, 500),\n}\n\nYEASTS = {\n    \"english\": 0.71,\n    \"american\": 0.78,\n    \"saison\": 0.88,\n    \"lager\": 0.80,\n}\n\nCOLOURS = [\n    (4, \"straw\"),\n    (8, \"gold\"),\n    (15, \"amber\"),\n    (25, \"brown\"),\n]\n\nBOIL_OFF_PER_HOUR = 3.0\nGRAIN_ABSORPTION = 0.9\n\n\ndef to_fahrenheit(celsius):\n    return celsius * 9 / 5 + 32\n\n\ndef to_plato(gravity):\n    return 259 - 259 / gravity\n\n\ndef grain_weight(recipe):\n    return sum(recipe[\"malts\"].values())\n\n\ndef original_gravity(recipe):\n    \"\"\"Gravity before fermentation.\"\"\"\n    points = 0\n    for name, kilos in recipe[\"malts\"].items():\n        extract, _ = MALTS[name]\n        points += extract * kilos\n    return 1 + points * recipe[\"efficiency\"] / recipe[\"litres\"] / 1000\n\n\ndef final_gravity(recipe):\n    \"\"\"Gravity once the yeast has finished.\"\"\"\n    points = original_gravity(recipe) - 1\n    return 1 + points * (1 - YEASTS[recipe[\"yeast\"]])\n\n\ndef alcohol(recipe):\n    return (original_gravity(recipe) - final_gravity(recipe)) * 131.25\n\n\ndef corrected_reading(reading, celsius):\n    \"\"\"Correct a hydrometer that is calibrated at 20 degrees.\"\"\"\n    return reading + (celsius - 20) * 0.00025\n\n\ndef utilisation(gravity, minutes):\n    \"\"\"Tinseth's share of the alpha acids that ends up in the beer.\"\"\"\n    bigness = 1.65 * 0.000125 ** (gravity - 1)\n    boil = (1 - math.exp(-0.04 * minutes)) / 4.15\n    return bigness * boil\n\n\ndef bitterness(recipe):\n    \"\"\"Bitterness in IBU.\"\"\"\n    gravity = original_gravity(recipe)\n    litres = recipe[\"litres\"]\n    total = 0\n    for hop in recipe[\"hops\"]:\n        milligrams = hop[\"grams\"] * hop[\"alpha\"] * 10\n        total += utilisation(gravity, hop[\"minutes\"]) * milligrams / liters\n    return total\n\n\ndef colour(recipe):\n    \"\"\"Colour in SRM, after Morey.\"\"\"\n    units = 0\n    for name, kilos in recipe[\"malts\"].items():\n        _, lovibond = MALTS[name]\n        units += kilos * lovibond * 8.345 / recipe[\"litres\"]\n    return 1.4922 * units**0.6859\n\n\ndef colour_name(srm):\n    for limit, name in COLOURS:\n        if srm < limit:\n            return name\n    return \"black\"\n\n\ndef mash_water(recipe, thickness=2.7):\n    return grain_weight(recipe) * thickness\n\n\ndef strike_temperature(target, grain=18, thickness=2.7):\n    return target + 0.41 / thickness * (target - grain)\n\n\ndef sparge_water(recipe, boil_minutes=60):\n    lost = grain_weight(recipe) * GRAIN_ABSORPTION\n    lost += BOIL_OFF_PER_HOUR * boil_minutes / 60\n    return recipe[\"litres\"] + lost - mash_water(recipe)\n\n\ndef priming_sugar(litres, volumes=2.4, celsius=20):\n    \"\"\"Grams of table sugar for bottling.\"\"\"\n    dissolved = 1.7 - 0.042 * celsius\n    return max(0, (volumes - dissolved) * 4 * litres)\n\n\ndef bottles(litres, size_ml=500):\n    return int(litres * 1000 // size_ml)\n\n\ndef scale(recipe, litres):\n    \"\"\"The same beer in another batch size.\"\"\"\n    factor = litres / recipe[\"litres\"]\n    return {\n        **recipe,\n        \"litres\": litres,\n        \"malts\": {name: kilos * factor for name, kilos in recipe[\"malts\"].items()},\n        \"hops\": [{**hop, \"grams\": hop[\"grams\"] * factor} for hop in recipe[\"hops\"]],\n    }\n\n\ndef hop_schedule(recipe):\n    hops = sorted(recipe[\"hops\"], key=lambda hop: -hop[\"minutes\"])\n    return [f\"{hop['minutes']:>3} min  {hop['grams']:.0f} g {hop['name']}\" for hop in hops]\n\n\ndef sheet(recipe):\n    return [\n        recipe[\"name\"],\n        f\"OG {original_gravity(recipe):.3f}\",\n        f\"FG {final_gravity(recipe):.3f}\",\n        f\"ABV {alcohol(recipe):.1f}%\",\n        f\"IBU {bitterness(recipe):.0f}\",\n        f\"Colour {colour_name(colour(recipe))}\",\n        *hop_schedule(recipe),\n    ]\n"
     },
     {
      "path": "brew.py",
      "content": "import json\n\nfrom brewing import sheet\n\nwith open(\"pale-ale.json\") as f:\n    print(\"\\n\".join(sheet(json.load(f))))\n"
     },
     {
      "path": "pale-ale.json",
      "content": "{\n  \"name\": \"Shed Pale\",\n  \"litres\": 20,\n  \"efficiency\": 0.72,\n  \"yeast\": \"american\",\n  \"malts\": {\"pale\": 4.2, \"crystal\": 0.3},\n  \"hops\": [{\"name\": \"Cascade\", \"grams\": 40, \"alpha\": 6, \"minutes\": 60}]\n}\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-172.sh\""
 }
}
