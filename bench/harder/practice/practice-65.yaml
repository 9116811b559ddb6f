{
 "task_id": "practice-65",
 "description": "A small long-file job (yaml).",
 "tags": [
  "long-file",
  "yaml",
  "practice"
 ],
 "initial_prompt": "the garage light keeps going off while im still in there, give it 15 mins. also disable the lawn sprinkler for winter (dont delete it)",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-65.yaml\" hub/automations.yaml"
  },
  {
   "type": "run_command",
   "description": "The rest of the file survived",
   "command": "python3 \"$TASK_DIR/../check.py\" kept \"$TASK_DIR/practice-65.yaml\" hub/automations.yaml 71-79 98-106"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\nfrom unittest import TestCase\nraises = TestCase().assertRaises\nscratch = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", scratch.name + \"/project\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p).read()\ndef write(p, text):\n    with open(p, \"w\") as f: f.write(text)\ndef sh(c, stdin=\"\"): return subprocess.run([\"bash\", \"-c\", c], input=stdin, capture_output=True, text=True, timeout=30)\ndef out(c, stdin=\"\"):\n    r = sh(c, stdin)\n    assert r.returncode == 0, r\n    return r.stdout.strip()\ndef js(code): out(\"node -\", \"const assert = require('assert'), eq = assert.deepStrictEqual;\" + code)\ndef same(got, want): assert got == want, (got, want)\nlines = lambda t: [l for l in (re.sub(r\"\\s*#.*\", \"\", l).rstrip() for l in t.splitlines()) if l]\nwant = '# Loaded by the hub at start. Order matters: earlier rules win.\\nautomations:\\n  - id: porch_light_on\\n    enabled: true\\n    when: \"sun.set\"\\n    action:\\n      target: light.porch\\n      do: turn_on\\n      brightness: 80\\n\\n  - id: porch_light_off\\n    enabled: true\\n    when: \"clock.23:30\"\\n    action:\\n      target: light.porch\\n      do: turn_off\\n      fade_seconds: 10\\n\\n  - id: hall_night_light\\n    enabled: true\\n    when: \"motion.hall\"\\n    action:\\n      target: light.hall\\n      do: turn_on\\n      brightness: 10\\n      off_after_minutes: 5\\n\\n  - id: morning_heat\\n    enabled: true\\n    when: \"clock.06:15\"\\n    action:\\n      target: climate.house\\n      do: set\\n      temperature: 20\\n      mode: heat\\n\\n  - id: night_setback\\n    enabled: true\\n    when: \"clock.22:45\"\\n    action:\\n      target: climate.house\\n      do: set\\n      temperature: 16\\n\\n  - id: bathroom_fan\\n    enabled: true\\n    when: \"humidity.bathroom\"\\n    action:\\n      target: fan.bathroom\\n      do: turn_on\\n      speed: high\\n      off_after_minutes: 20\\n\\n  - id: doorbell_chime\\n    enabled: true\\n    when: \"button.front\"\\n    action:\\n      target: speaker.kitchen\\n      do: play\\n      sound: bell.ogg\\n      volume: 60\\n\\n  - id: leak_shutoff\\n    enabled: true\\n    when: \"water.utility\"\\n    action:\\n      target: valve.mains\\n      do: close\\n      notify: everyone\\n\\n  - id: garage_light\\n    enabled: true\\n    when: \"motion.garage\"\\n    action:\\n      target: light.garage\\n      do: turn_on\\n      brightness: 100\\n      off_after_minutes: 5\\n\\n  - id: garage_left_open\\n    enabled: true\\n    when: \"door.garage\"\\n    action:\\n      target: phone.sam\\n      do: notify\\n      message: Garage is open\\n      delay_minutes: 5\\n\\n  - id: cellar_light\\n    enabled: true\\n    when: \"motion.cellar\"\\n    action:\\n      target: light.cellar\\n      do: turn_on\\n      brightness: 100\\n      off_after_minutes: 5\\n\\n  - id: lawn_watering\\n    enabled: true\\n    when: \"clock.05:00\"\\n    action:\\n      target: valve.lawn\\n      do: open\\n      off_after_minutes: 25\\n      skip_if: rain\\n\\n  - id: greenhouse_drip\\n    enabled: true\\n    when: \"clock.05:30\"\\n    action:\\n      target: valve.greenhouse\\n      do: open\\n      off_after_minutes: 10\\n\\n  - id: blinds_down\\n    enabled: true\\n    when: \"sun.high\"\\n    action:\\n      target: cover.study\\n      do: close\\n      position: 30\\n\\n  - id: washer_done\\n    enabled: true\\n    when: \"power.washer\"\\n    action:\\n      target: phone.alex\\n      do: notify\\n      message: Washing is done\\n\\n  - id: car_charge\\n    enabled: true\\n    when: \"tariff.cheap\"\\n    action:\\n      target: switch.charger\\n      do: turn_on\\n      limit_percent: 80\\n\\n  - id: smoke_lights\\n    enabled: true\\n    when: \"smoke.landing\"\\n    action:\\n      target: light.all\\n      do: turn_on\\n      brightness: 100\\n\\n  - id: vacuum_run\\n    enabled: true\\n    when: \"presence.nobody\"\\n    action:\\n      target: vacuum.downstairs\\n      do: start\\n      rooms: [kitchen, hall]\\n\\n  - id: freezer_warm\\n    enabled: true\\n    when: \"temperature.freezer\"\\n    action:\\n      target: phone.sam\\n      do: notify\\n      message: Check the freezer\\n      delay_minutes: 15\\n\\n  - id: lock_up\\n    enabled: true\\n    when: \"clock.23:00\"\\n    action:\\n      target: lock.front\\n      do: lock\\n      retries: 3\\n'\nwant = want.replace(\"minutes: 5\\n\\n  - id: garage_left\", \"minutes: 15\\n\\n  - id: garage_left\").replace(\"lawn_watering\\n    enabled: true\", \"lawn_watering\\n    enabled: false\")\nsame(lines(read(\"hub/automations.yaml\")), lines(want))\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "hub/automations.yaml",
      "content": "# Loaded by the hub at start. Order matters: earlier rules win.\nautomations:\n  - id: porch_light_on\n    enabled: true\n    when: \"sun.set\"\n    action:\n      target: light.porch\n      do: turn_on\n      brightness: 80\n\n  - id: porch_light_off\n    enabled: true\n    when: \"clock.23:30\"\n    action:\n      target: light.porch\n      do: turn_off\n      fade_seconds: 10\n\n  - id: hall_night_light\n    enabled: true\n    when: \"motion.hall\"\n    action:\n      target: light.hall\n      do: turn_on\n      brightness: 10\n      off_after_minutes: 5\n\n  - id: morning_heat\n    enabled: true\n    when: \"clock.06:15\"\n    action:\n      target: climate.house\n      do: set\n      temperature: 20\n      mode: heat\n\n  - id: night_setback\n    enabled: true\n    when: \"clock.22:45\"\n    action:\n      target: climate.house\n      do: set\n      temperature: 16\n\n  - id: bathroom_fan\n    enabled: true\n    when: \"humidity.bathroom\"\n    action:\n      target: fan.bathroom\n      do: turn_on\n      speed: high\n      off_after_minutes: 20\n\n  - id: doorbell_chime\n    enabled: true\n    when: \"button.front\"\n    action:\n      target: speaker.kitchen\n      do: play\n      sound: bell.ogg\n      volume: 60\n\n  - id: leak_shutoff\n    enabled: true\n    when: \"water.utility\"\n    action:\n      target: valve.mains\n      do: close\n      notify: everyone\n\n  - id: garage_light\n    enabled: true\n    when: \"motion.garage\"\n    action:\n      target: light.garage\n      do: turn_on\n      brightness: 100\n      off_after_minutes: 5\n\n  - id: garage_left_open\n    enabled: true\n    when: \"door.garage\"\n    action:\n      target: phone.sam\n      do: notify\n      message: Garage is open\n      delay_minutes: 5\n\n  - id: cellar_light\n    enabled: true\n    when: \"motion.cellar\"\n    action:\n      target: light.cellar\n      do: turn_on\n      brightness: 100\n      off_after_minutes: 5\n\n  - id: lawn_watering\n    enabled: true\n    when: \"clock.05:00\"\n    action:\n      target: valve.lawn\n      do: open\n      off_after_minutes: 25\n      skip_if: rain\n\n  - id: greenhouse_drip\n    enabled: true\n    when: \"clock.05:30\"\n    action:\n      target: valve.greenhouse\n      do: open\n      off_after_minutes: 10\n\n  - id: blinds_down\n    enabled: true\n    when: \"sun.high\"\n    action:\n      target: cover.study\n      do: close\n      position: 30\n\n  - id: washer_done\n    enabled: true\n    when: \"power.washer\"\n    action:\n      target: phone.alex\n      do: notify\n      message: Washing is done\n\n  - id: car_charge\n    enabled: true\n    when: \"tariff.cheap\"\n    action:\n      target: switch.charger\n      do: turn_on\n      limit_percent: 80\n\n  - id: smoke_lights\n    enabled: true\n    when: \"smoke.landing\"\n    action:\n      target: light.all\n      do: turn_on\n      brightness: 100\n\n  - id: vacuum_run\n    enabled: true\n    when: \"presence.nobody\"\n    action:\n      target: vacuum.downstairs\n      do: start\n      rooms: [kitchen, hall]\n\n  - id: freezer_warm\n    enabled: true\n    when: \"temperature.freezer\"\n    action:\n      target: phone.sam\n      do: notify\n      message: Check the freezer\n      delay_minutes: 15\n\n  - id: lock_up\n    enabled: true\n    when: \"clock.23:00\"\n    action:\n      target: lock.front\n      do: lock\n      retries: 3\n"
     },
     {
      "path": "hub/hub.yaml",
      "content": "name: Home\ntimezone: Europe/Dublin\ninclude:\n  - automations.yaml\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-65.sh\""
 }
}
