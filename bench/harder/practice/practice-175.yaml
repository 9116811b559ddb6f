{
 "task_id": "practice-175",
 "description": "A small long-file job (javascript).",
 "tags": [
  "long-file",
  "javascript",
  "practice"
 ],
 "initial_prompt": "drinking a potion takes health AWAY from the player instead of healing. npm test catches it",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-175.yaml\" src/game.js 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The rest of the file survived",
   "command": "python3 \"$TASK_DIR/../check.py\" kept \"$TASK_DIR/practice-175.yaml\" src/game.js 88-92 2 9 15 22 24 39 43 47 55 59 67 73 80 87 93 97 101 110 120 127 133 137 150"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\njs(\"\"\"const g = require('./src/game'), p = g.newPlayer('x'); p.health = 7; p.bag = ['potion', 'potion'];\ng.drink(p); eq(p.health, 15); g.drink(p); eq(p.health, 20); eq(g.drink(p), false);\"\"\")\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "src/game.js",
      "content": "// Rules for a small dungeon crawler. No drawing happens here.\n\nconst DIRECTIONS = {\n  north: [0, -1],\n  south: [0, 1],\n  west: [-1, 0],\n  east: [1, 0],\n};\n\nconst MONSTERS = {\n  rat: { health: 4, attack: 1, xp: 5 },\n  goblin: { health: 9, attack: 3, xp: 15 },\n  troll: { health: 22, attack: 6, xp: 60 },\n};\n\nconst ITEMS = {\n  potion: { price: 12, strength: 8 },\n  dagger: { price: 20, attack: 2 },\n  sword: { price: 55, attack: 5 },\n  shield: { price: 40, defence: 2 },\n};\n\nconst BAG_SIZE = 8;\n\nfunction newPlayer(name) {\n  return {\n    name,\n    x: 1,\n    y: 1,\n    health: 20,\n    maxHealth: 20,\n    level: 1,\n    xp: 0,\n    gold: 0,\n    bag: [],\n    weapon: null,\n  };\n}\n\nfunction spawn(kind, x, y) {\n  return { kind, x, y, ...MONSTERS[kind] };\n}\n\nfunction isWall(map, x, y) {\n  return map[y] === undefined || map[y][x] === undefined || map[y][x] === '#';\n}\n\nfunction move(map, actor, direction) {\n  const [dx, dy] = DIRECTIONS[direction];\n  if (isWall(map, actor.x + dx, actor.y + dy)) return false;\n  actor.x += dx;\n  actor.y += dy;\n  return true;\n}\n\nfunction distance(a, b) {\n  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y);\n}\n\nfunction chase(map, monster, player) {\n  if (distance(monster, player) <= 1) return false;\n  if (monster.x !== player.x) {\n    return move(map, monster, monster.x < player.x ? 'east' : 'west');\n  }\n  return move(map, monster, monster.y < player.y ? 'south' : 'north');\n}\n\nfunction pickUp(player, item) {\n  if (player.bag.length >= BAG_SIZE) return false;\n  player.bag.push(item);\n  return true;\n}\n\nfunction takeFromBag(player, item) {\n  const index = player.bag.indexOf(item);\n  if (index === -1) return false;\n  player.bag.splice(index, 1);\n  return true;\n}\n\nfunction equip(player, item) {\n  if (!ITEMS[item].attack || !takeFromBag(player, item)) return false;\n  if (player.weapon) player.bag.push(player.weapon);\n  player.weapon = item;\n  return true;\n}\n\nfunction drink(player) {\n  if (!takeFromBag(player, 'potion')) return false;\n  player.health = Math.min(player.maxHealth, player.health - ITEMS.potion.strength);\n  return true;\n}\n\nfunction attackPower(player) {\n  return player.level + 1 + (player.weapon ? ITEMS[player.weapon].attack : 0);\n}\n\nfunction defence(player) {\n  return player.bag.includes('shield') ? ITEMS.shield.defence : 0;\n}\n\nfunction gainXp(player, xp) {\n  player.xp += xp;\n  while (player.xp >= player.level * 50) {\n    player.xp -= player.level * 50;\n    player.level += 1;\n    player.maxHealth += 5;\n  }\n}\n\nfunction fight(player, monster) {\n  monster.health -= attackPower(player);\n  if (monster.health <= 0) {\n    gainXp(player, monster.xp);\n    return 'won';\n  }\n  player.health -= Math.max(0, monster.attack - defence(player));\n  return player.health <= 0 ? 'died' : 'fighting';\n}\n\nfunction buy(player, item) {\n  const { price } = ITEMS[item];\n  if (player.gold < price || !pickUp(player, item)) return false;\n  player.gold -= price;\n  return true;\n}\n\nfunction sell(player, item) {\n  if (!takeFromBag(player, item)) return false;\n  player.gold += Math.floor(ITEMS[item].price / 2);\n  return true;\n}\n\nfunction statusLine(player) {\n  return `${player.name} L${player.level} ${player.health}/${player.maxHealth} ${player.gold}g`;\n}\n\nmodule.exports = {\n  newPlayer,\n  spawn,\n  move,\n  chase,\n  pickUp,\n  equip,\n  drink,\n  fight,\n  buy,\n  sell,\n  statusLine,\n};\n"
     },
     {
      "path": "game.test.js",
      "content": "const assert = require('assert');\nconst game = require('./src/game');\n\nconst player = game.newPlayer('Wren');\nplayer.health = 10;\ngame.pickUp(player, 'potion');\ngame.drink(player);\nassert.strictEqual(player.health, 18);\n"
     },
     {
      "path": "package.json",
      "content": "{\n  \"name\": \"crawler\",\n  \"scripts\": { \"test\": \"node game.test.js\" }\n}\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-175.sh\""
 }
}
