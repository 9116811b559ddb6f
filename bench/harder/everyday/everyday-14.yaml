{
 "task_id": "everyday-14",
 "description": "A small multi-file job (javascript).",
 "tags": [
  "multi-file",
  "javascript",
  "everyday"
 ],
 "initial_prompt": "The cinema's booking fee of 1.5 is hardcoded in both the checkout and the refund code. Put it in settings.js as BOOKING_FEE and have both of them use that.",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/everyday-14.yaml\" settings.js checkout.js refund.js 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\njs(\"eq({...require('./settings')}, {TICKET_PRICE: 9, MAX_SEATS: 8, BOOKING_FEE: 1.5}); eq(require('./checkout').amountDue(2), 19.5); eq(require('./refund').refund(19.5), {amount: 18, voucher: false});\")\nwrite(\"settings.js\", read(\"settings.js\").replace(\"1.5\", \"4\"))\njs(\"eq(require('./checkout').amountDue(1), 13); eq(require('./refund').refund(40), {amount: 36, voucher: true});\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "settings.js",
      "content": "module.exports = {\n  TICKET_PRICE: 9,\n  MAX_SEATS: 8,\n};\n"
     },
     {
      "path": "checkout.js",
      "content": "const settings = require('./settings');\n\nfunction amountDue(seats) {\n  if (seats > settings.MAX_SEATS) throw new Error('too many seats');\n  return seats * settings.TICKET_PRICE + 1.5;\n}\n\nmodule.exports = { amountDue };\n"
     },
     {
      "path": "refund.js",
      "content": "const settings = require('./settings');\n\n// The booking fee is not refunded.\nfunction refund(paid) {\n  return { amount: paid - 1.5, voucher: paid > settings.TICKET_PRICE * 4 };\n}\n\nmodule.exports = { refund };\n"
     },
     {
      "path": "test.js",
      "content": "const assert = require('assert');\n\nassert.strictEqual(require('./checkout').amountDue(2), 19.5);\nassert.strictEqual(require('./refund').refund(19.5).amount, 18);\nconsole.log('ok');\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/everyday-14.sh\""
 }
}
