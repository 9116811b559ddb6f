{
 "task_id": "practice-104",
 "description": "A small long-file job (javascript).",
 "tags": [
  "long-file",
  "javascript",
  "practice"
 ],
 "initial_prompt": "two things in the house reducer: the nursery thermostat must stay between 16 and 22, and LEAVE_HOME should also switch off every light except the porch (leave that however it was)",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-104.yaml\" reducer.js 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nrooms = ['hall', 'kitchen', 'lounge', 'study', 'landing', 'nursery', 'bathroom', 'attic', 'garage', 'porch', 'cellar', 'utility']\n\njs(\"const rooms = \" + json.dumps(rooms) + \"\"\"; const {initial, reduce} = require('./reducer'); let s = initial;\nfor (const r of rooms) { const R = r.toUpperCase(), t = value => reduce(s, {type: R + '_SET_TARGET', value})[r].target;\n  eq([t(0), t(20), t(40)], r == 'nursery' ? [16, 20, 22] : [5, 20, 28]);\n  s = reduce(reduce(s, {type: R + '_LIGHT_ON'}), {type: R + '_SET_TARGET', value: 19});\n  eq(reduce(s, {type: R + '_LIGHT_OFF'})[r].light, false); }\nconst before = JSON.stringify(s), out = reduce(s, {type: 'LEAVE_HOME'});\neq(JSON.stringify(s), before); eq(out.away, true);\nfor (const r of rooms) eq(out[r], {light: r == 'porch', target: 19});\neq(reduce(initial, {type: 'LEAVE_HOME'}).porch.light, false); eq(reduce(out, {type: 'COME_HOME'}).away, false);\"\"\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "reducer.js",
      "content": "// State of the house panel. Reducers never change the state they are given.\n\nconst initial = {\n  away: false,\n  hall: { light: false, target: 18 },\n  kitchen: { light: false, target: 18 },\n  lounge: { light: false, target: 18 },\n  study: { light: false, target: 18 },\n  landing: { light: false, target: 18 },\n  nursery: { light: false, target: 18 },\n  bathroom: { light: false, target: 18 },\n  attic: { light: false, target: 18 },\n  garage: { light: false, target: 18 },\n  porch: { light: false, target: 18 },\n  cellar: { light: false, target: 18 },\n  utility: { light: false, target: 18 },\n};\n\nfunction clamp(value, low, high) {\n  return Math.min(high, Math.max(low, value));\n}\n\nfunction reduce(state = initial, action) {\n  switch (action.type) {\n    case 'HALL_LIGHT_ON':\n      return {\n        ...state,\n        hall: { ...state.hall, light: true },\n      };\n    case 'HALL_LIGHT_OFF':\n      return {\n        ...state,\n        hall: { ...state.hall, light: false },\n      };\n    case 'HALL_SET_TARGET':\n      return {\n        ...state,\n        hall: { ...state.hall, target: clamp(action.value, 5, 28) },\n      };\n    case 'KITCHEN_LIGHT_ON':\n      return {\n        ...state,\n        kitchen: { ...state.kitchen, light: true },\n      };\n    case 'KITCHEN_LIGHT_OFF':\n      return {\n        ...state,\n        kitchen: { ...state.kitchen, light: false },\n      };\n    case 'KITCHEN_SET_TARGET':\n      return {\n        ...state,\n        kitchen: { ...state.kitchen, target: clamp(action.value, 5, 28) },\n      };\n    case 'LOUNGE_LIGHT_ON':\n      return {\n        ...state,\n        lounge: { ...state.lounge, light: true },\n      };\n    case 'LOUNGE_LIGHT_OFF':\n      return {\n        ...state,\n        lounge: { ...state.lounge, light: false },\n      };\n    case 'LOUNGE_SET_TARGET':\n      return {\n        ...state,\n        lounge: { ...state.lounge, target: clamp(action.value, 5, 28) },\n      };\n    case 'STUDY_LIGHT_ON':\n      return {\n        ...state,\n        study: { ...state.study, light: true },\n      };\n    case 'STUDY_LIGHT_OFF':\n      return {\n        ...state,\n        study: { ...state.study, light: false },\n      };\n    case 'STUDY_SET_TARGET':\n      return {\n        ...state,\n        study: { ...state.study, target: clamp(action.value, 5, 28) },\n      };\n    case 'LANDING_LIGHT_ON':\n      return {\n        ...state,\n        landing: { ...state.landing, light: true },\n      };\n    case 'LANDING_LIGHT_OFF':\n      return {\n        ...state,\n        landing: { ...state.landing, light: false },\n      };\n    case 'LANDING_SET_TARGET':\n      return {\n        ...state,\n        landing: { ...state.landing, target: clamp(action.value, 5, 28) },\n      };\n    case 'NURSERY_LIGHT_ON':\n      return {\n        ...state,\n        nursery: { ...state.nursery, light: true },\n      };\n    case 'NURSERY_LIGHT_OFF':\n      return {\n        ...state,\n        nursery: { ...state.nursery, light: false },\n      };\n    case 'NURSERY_SET_TARGET':\n      return {\n        ...state,\n        nursery: { ...state.nursery, target: clamp(action.value, 5, 28) },\n      };\n    case 'BATHROOM_LIGHT_ON':\n      return {\n        ...state,\n        bathroom: { ...state.bathroom, light: true },\n      };\n    case 'BATHROOM_LIGHT_OFF':\n      return {\n        ...state,\n        bathroom: { ...state.bathroom, light: false },\n      };\n    case 'BATHROOM_SET_TARGET':\n      return {\n        ...state,\n        bathroom: { ...state.bathroom, target: clamp(action.value, 5, 28) },\n      };\n    case 'ATTIC_LIGHT_ON':\n      return {\n        ...state,\n        attic: { ...state.attic, light: true },\n      };\n    case 'ATTIC_LIGHT_OFF':\n      return {\n        ...state,\n        attic: { ...state.attic, light: false },\n      };\n    case 'ATTIC_SET_TARGET':\n      return {\n        ...state,\n        attic: { ...state.attic, target: clamp(action.value, 5, 28) },\n      };\n    case 'GARAGE_LIGHT_ON':\n      return {\n        ...state,\n        garage: { ...state.garage, light: true },\n      };\n    case 'GARAGE_LIGHT_OFF':\n      return {\n        ...state,\n        garage: { ...state.garage, light: false },\n      };\n    case 'GARAGE_SET_TARGET':\n      return {\n        ...state,\n        garage: { ...state.garage, target: clamp(action.value, 5, 28) },\n      };\n    case 'PORCH_LIGHT_ON':\n      return {\n        ...state,\n        porch: { ...state.porch, light: true },\n      };\n    case 'PORCH_LIGHT_OFF':\n      return {\n        ...state,\n        porch: { ...state.porch, light: false },\n      };\n    case 'PORCH_SET_TARGET':\n      return {\n        ...state,\n        porch: { ...state.porch, target: clamp(action.value, 5, 28) },\n      };\n    case 'CELLAR_LIGHT_ON':\n      return {\n        ...state,\n        cellar: { ...state.cellar, light: true },\n      };\n    case 'CELLAR_LIGHT_OFF':\n      return {\n        ...state,\n        cellar: { ...state.cellar, light: false },\n      };\n    case 'CELLAR_SET_TARGET':\n      return {\n        ...state,\n        cellar: { ...state.cellar, target: clamp(action.value, 5, 28) },\n      };\n    case 'UTILITY_LIGHT_ON':\n      return {\n        ...state,\n        utility: { ...state.utility, light: true },\n      };\n    case 'UTILITY_LIGHT_OFF':\n      return {\n        ...state,\n        utility: { ...state.utility, light: false },\n      };\n    case 'UTILITY_SET_TARGET':\n      return {\n        ...state,\n        utility: { ...state.utility, target: clamp(action.value, 5, 28) },\n      };\n    case 'LEAVE_HOME':\n      return { ...state, away: true };\n    case 'COME_HOME':\n      return { ...state, away: false };\n    default:\n      return state;\n  }\n}\n\nmodule.exports = { initial, reduce };\n"
     },
     {
      "path": "store.js",
      "content": "const { initial, reduce } = require('./reducer');\n\nlet state = initial;\nexports.dispatch = (action) => (state = reduce(state, action));\nexports.getState = () => state;\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-104.sh\""
 }
}
