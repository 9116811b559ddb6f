{
 "task_id": "practice-102",
 "description": "A small long-file job (python).",
 "tags": [
  "long-file",
  "python",
  "practice"
 ],
 "initial_prompt": "a couple of the conversions in units.py don't round trip (there and back gives a different number). the first function of each pair has been checked against the handbook. find the bad ones and fix them",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-102.yaml\" units.py 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The rest of the file survived",
   "command": "python3 \"$TASK_DIR/../check.py\" kept \"$TASK_DIR/practice-102.yaml\" units.py 149-151 179-181"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nimport units\nfor a, b, k in [('inches', 'metres', 0.0254), ('feet', 'metres', 0.3048), ('yards', 'metres', 0.9144), ('fathoms', 'metres', 1.8288), ('chains', 'metres', 20.1168), ('furlongs', 'metres', 201.168), ('miles', 'metres', 1609.344), ('nautical_miles', 'metres', 1852), ('ounces', 'grams', 28.3495), ('pounds', 'grams', 453.592), ('stones', 'grams', 6350.29), ('carats', 'grams', 0.2), ('pints', 'litres', 0.568261), ('gallons', 'litres', 4.54609), ('barrels', 'litres', 158.987), ('bars', 'pascals', 100000), ('psi', 'pascals', 6894.76), ('torr', 'pascals', 133.322), ('atmospheres', 'pascals', 101325), ('calories', 'joules', 4.184), ('btu', 'joules', 1055.06), ('watt_hours', 'joules', 3600), ('acres', 'hectares', 0.404686), ('knots', 'kph', 1.852)]:\n    assert abs(getattr(units, a + \"_to_\" + b)(2) - 2 * k) < 1e-6, a\n    assert abs(getattr(units, b + \"_to_\" + a)(2 * k) - 2) < 1e-6, a\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "units.py",
      "content": "\"\"\"Unit conversions for the field survey sheets.\"\"\"\n\n\ndef inches_to_metres(value):\n    \"\"\"Convert inches to metres.\"\"\"\n    return value * 0.0254\n\n\ndef metres_to_inches(value):\n    \"\"\"Convert metres to inches.\"\"\"\n    return value / 0.0254\n\n\ndef feet_to_metres(value):\n    \"\"\"Convert feet to metres.\"\"\"\n    return value * 0.3048\n\n\ndef metres_to_feet(value):\n    \"\"\"Convert metres to feet.\"\"\"\n    return value / 0.3048\n\n\ndef yards_to_metres(value):\n    \"\"\"Convert yards to metres.\"\"\"\n    return value * 0.9144\n\n\ndef metres_to_yards(value):\n    \"\"\"Convert metres to yards.\"\"\"\n    return value / 0.9144\n\n\ndef fathoms_to_metres(value):\n    \"\"\"Convert fathoms to metres.\"\"\"\n    return value * 1.8288\n\n\ndef metres_to_fathoms(value):\n    \"\"\"Convert metres to fathoms.\"\"\"\n    return value / 1.8288\n\n\ndef chains_to_metres(value):\n    \"\"\"Convert chains to metres.\"\"\"\n    return value * 20.1168\n\n\ndef metres_to_chains(value):\n    \"\"\"Convert metres to chains.\"\"\"\n    return value / 20.1168\n\n\ndef furlongs_to_metres(value):\n    \"\"\"Convert furlongs to metres.\"\"\"\n    return value * 201.168\n\n\ndef metres_to_furlongs(value):\n    \"\"\"Convert metres to furlongs.\"\"\"\n    return value / 201.168\n\n\ndef miles_to_metres(value):\n    \"\"\"Convert miles to metres.\"\"\"\n    return value * 1609.344\n\n\ndef metres_to_miles(value):\n    \"\"\"Convert metres to miles.\"\"\"\n    return value / 1609.344\n\n\ndef nautical_miles_to_metres(value):\n    \"\"\"Convert nautical_miles to metres.\"\"\"\n    return value * 1852\n\n\ndef metres_to_nautical_miles(value):\n    \"\"\"Convert metres to nautical_miles.\"\"\"\n    return value / 1852\n\n\ndef ounces_to_grams(value):\n    \"\"\"Convert ounces to grams.\"\"\"\n    return value * 28.3495\n\n\ndef grams_to_ounces(value):\n    \"\"\"Convert grams to ounces.\"\"\"\n    return value / 28.3495\n\n\ndef pounds_to_grams(value):\n    \"\"\"Convert pounds to grams.\"\"\"\n    return value * 453.592\n\n\ndef grams_to_pounds(value):\n    \"\"\"Convert grams to pounds.\"\"\"\n    return value / 453.592\n\n\ndef stones_to_grams(value):\n    \"\"\"Convert stones to grams.\"\"\"\n    return value * 6350.29\n\n\ndef grams_to_stones(value):\n    \"\"\"Convert grams to stones.\"\"\"\n    return value / 6350.29\n\n\ndef carats_to_grams(value):\n    \"\"\"Convert carats to grams.\"\"\"\n    return value * 0.2\n\n\ndef grams_to_carats(value):\n    \"\"\"Convert grams to carats.\"\"\"\n    return value / 0.2\n\n\ndef pints_to_litres(value):\n    \"\"\"Convert pints to litres.\"\"\"\n    return value * 0.568261\n\n\ndef litres_to_pints(value):\n    \"\"\"Convert litres to pints.\"\"\"\n    return value / 0.568261\n\n\ndef gallons_to_litres(value):\n    \"\"\"Convert gallons to litres.\"\"\"\n    return value * 4.54609\n\n\ndef litres_to_gallons(value):\n    \"\"\"Convert litres to gallons.\"\"\"\n    return value / 4.54609\n\n\ndef barrels_to_litres(value):\n    \"\"\"Convert barrels to litres.\"\"\"\n    return value * 158.987\n\n\ndef litres_to_barrels(value):\n    \"\"\"Convert litres to barrels.\"\"\"\n    return value * 158.987\n\n\ndef bars_to_pascals(value):\n    \"\"\"Convert bars to pascals.\"\"\"\n    return value * 100000\n\n\ndef pascals_to_bars(value):\n    \"\"\"Convert pascals to bars.\"\"\"\n    return value / 100000\n\n\ndef psi_to_pascals(value):\n    \"\"\"Convert psi to pascals.\"\"\"\n    return value * 6894.76\n\n\ndef pascals_to_psi(value):\n    \"\"\"Convert pascals to psi.\"\"\"\n    return value / 6894.76\n\n\ndef torr_to_pascals(value):\n    \"\"\"Convert torr to pascals.\"\"\"\n    return value * 133.322\n\n\ndef pascals_to_torr(value):\n    \"\"\"Convert pascals to torr.\"\"\"\n    return value / 133.232\n\n\ndef atmospheres_to_pascals(value):\n    \"\"\"Convert atmospheres to pascals.\"\"\"\n    return value * 101325\n\n\ndef pascals_to_atmospheres(value):\n    \"\"\"Convert pascals to atmospheres.\"\"\"\n    return value / 101325\n\n\ndef calories_to_joules(value):\n    \"\"\"Convert calories to joules.\"\"\"\n    return value * 4.184\n\n\ndef joules_to_calories(value):\n    \"\"\"Convert joules to calories.\"\"\"\n    return value / 4.184\n\n\ndef btu_to_joules(value):\n    \"\"\"Convert btu to joules.\"\"\"\n    return value * 1055.06\n\n\ndef joules_to_btu(value):\n    \"\"\"Convert joules to btu.\"\"\"\n    return value / 1055.06\n\n\ndef watt_hours_to_joules(value):\n    \"\"\"Convert watt_hours to joules.\"\"\"\n    return value * 3600\n\n\ndef joules_to_watt_hours(value):\n    \"\"\"Convert joules to watt_hours.\"\"\"\n    return value / 3600\n\n\ndef acres_to_hectares(value):\n    \"\"\"Convert acres to hectares.\"\"\"\n    return value * 0.404686\n\n\ndef hectares_to_acres(value):\n    \"\"\"Convert hectares to acres.\"\"\"\n    return value / 0.404686\n\n\ndef knots_to_kph(value):\n    \"\"\"Convert knots to kph.\"\"\"\n    return value * 1.852\n\n\ndef kph_to_knots(value):\n    \"\"\"Convert kph to knots.\"\"\"\n    return value / 1.852\n"
     },
     {
      "path": "convert.py",
      "content": "\"\"\"Usage: python3 convert.py 3 feet metres\"\"\"\nimport sys\n\nimport units\n\nvalue, source, target = sys.argv[1:]\nprint(getattr(units, f\"{source}_to_{target}\")(float(value)))\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-102.sh\""
 }
}
