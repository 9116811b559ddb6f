{
 "task_id": "everyday-18",
 "description": "A small long-file job (javascript).",
 "tags": [
  "long-file",
  "javascript",
  "everyday"
 ],
 "initial_prompt": "drinking a potion can push you over max health (had 115/100 just now). cap it at the max",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/everyday-18.yaml\" src/engine.js 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The rest of the file survived",
   "command": "python3 \"$TASK_DIR/../check.py\" kept \"$TASK_DIR/everyday-18.yaml\" src/engine.js 50-55"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\njs(\"\"\"const g = require('./src/engine');\nfor (const [hp, maxHp, want] of [[90, 100, 100], [40, 100, 65], [100, 120, 120]]) {\n  const h = {...g.newHero('a'), hp, maxHp, bag: ['potion']};\n  eq(g.drink(h, 'potion'), true); eq([h.hp, h.bag], [want, []]); eq(g.drink(h, 'potion'), false);\n}\"\"\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "package.json",
      "content": "{ \"name\": \"cellar-crawl\", \"version\": \"0.3.0\", \"scripts\": { \"test\": \"node test.js\" } }\n"
     },
     {
      "path": "test.js",
      "content": "const assert = require('assert');\nconst game = require('./src/engine');\n\nconst hero = game.newHero('Wren');\ngame.takeHit(hero, 30);\nassert.strictEqual(hero.hp, 70);\nconsole.log('ok');\n"
     },
     {
      "path": "src/items.js",
      "content": "module.exports = {\n  potion: { kind: 'drink', restores: 25, price: 10, weight: 1 },\n  elixir: { kind: 'drink', restores: 60, price: 30, weight: 1 },\n  sword: { kind: 'weapon', damage: 8, price: 40, weight: 6 },\n  mail: { kind: 'armour', blocks: 3, price: 55, weight: 12 },\n};\n"
     },
     {
      "path": "src/engine.js",
      "content": "const ITEMS = require('./items');\n\nconst CARRY_LIMIT = 30;\nconst STEPS = { north: [0, -1], south: [0, 1], west: [-1, 0], east: [1, 0] };\n\nfunction newHero(name) {\n  return { name, hp: 100, maxHp: 100, level: 1, xp: 0, gold: 20, x: 0, y: 0, bag: [], weapon: null, armour: null };\n}\n\nfunction isAlive(hero) {\n  return hero.hp > 0;\n}\n\nfunction move(hero, direction, map) {\n  const [dx, dy] = STEPS[direction];\n  const row = map[hero.y + dy];\n  if (!row || row[hero.x + dx] !== '.') return false;\n  hero.x += dx;\n  hero.y += dy;\n  return true;\n}\n\n// Inventory\n\nfunction load(hero) {\n  return hero.bag.reduce((sum, id) => sum + ITEMS[id].weight, 0);\n}\n\nfunction pickUp(hero, id) {\n  if (load(hero) + ITEMS[id].weight > CARRY_LIMIT) return false;\n  hero.bag.push(id);\n  return true;\n}\n\nfunction drop(hero, id) {\n  const at = hero.bag.indexOf(id);\n  if (at === -1) return false;\n  hero.bag.splice(at, 1);\n  return true;\n}\n\nfunction equip(hero, id) {\n  const { kind } = ITEMS[id];\n  if (kind === 'drink' || !drop(hero, id)) return false;\n  if (hero[kind]) hero.bag.push(hero[kind]);\n  hero[kind] = id;\n  return true;\n}\n\nfunction drink(hero, id) {\n  const item = ITEMS[id];\n  if (item.kind !== 'drink' || !drop(hero, id)) return false;\n  hero.hp += item.restores;\n  return true;\n}\n\n// Fighting\n\nfunction attackPower(hero) {\n  return 2 * hero.level + (hero.weapon ? ITEMS[hero.weapon].damage : 0);\n}\n\nfunction takeHit(hero, damage) {\n  const blocked = hero.armour ? ITEMS[hero.armour].blocks : 0;\n  hero.hp = Math.max(0, hero.hp - Math.max(1, damage - blocked));\n}\n\nfunction gainXp(hero, xp) {\n  hero.xp += xp;\n  while (hero.xp >= hero.level * 50) {\n    hero.xp -= hero.level * 50;\n    hero.level += 1;\n    hero.maxHp += 10;\n    hero.hp += 10;\n  }\n}\n\nfunction fight(hero, monster) {\n  while (isAlive(hero)) {\n    monster.hp -= attackPower(hero);\n    if (monster.hp <= 0) {\n      hero.gold += monster.gold;\n      gainXp(hero, monster.xp);\n      return true;\n    }\n    takeHit(hero, monster.damage);\n  }\n  return false;\n}\n\n// Shop\n\nfunction buy(hero, id) {\n  if (hero.gold < ITEMS[id].price || !pickUp(hero, id)) return false;\n  hero.gold -= ITEMS[id].price;\n  return true;\n}\n\nfunction sell(hero, id) {\n  if (!drop(hero, id)) return false;\n  hero.gold += Math.floor(ITEMS[id].price / 2);\n  return true;\n}\n\nfunction statusLine(hero) {\n  return `${hero.name} L${hero.level} ${hero.hp}/${hero.maxHp} ${hero.gold}g`;\n}\n\nmodule.exports = { newHero, isAlive, move, pickUp, drop, equip, drink, takeHit, gainXp, fight, buy, sell, statusLine };\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/everyday-18.sh\""
 }
}
