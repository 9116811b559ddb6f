{
 "task_id": "practice-173",
 "description": "A small long-file job (python).",
 "tags": [
  "long-file",
  "python",
  "practice"
 ],
 "initial_prompt": "league rule change for this season: a win is worth 3 points, not 2. draws stay at 1",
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
   "command": "python3 \"$TASK_DIR/../check.py\" only-changed \"$TASK_DIR/practice-173.yaml\" league.py 'test*' '*.test.js' README.md"
  },
  {
   "type": "run_command",
   "description": "The rest of the file survived",
   "command": "python3 \"$TASK_DIR/../check.py\" kept \"$TASK_DIR/practice-173.yaml\" league.py 77-91 2 7 8 16 19 22 25 31 32 38 39 47 48 51 52 55 56 69 70 75 76 92 93 97 98 101 102 109 110 113 114 118 119 122 123 128 129 132 133 136 137 146 147 152 153 155"
  },
  {
   "type": "run_command",
   "description": "The result is what was asked for",
   "command": "python3 -B - <<'EOF'\nimport csv, json, os, re, shutil, subprocess, sys, tempfile\ntmp = tempfile.TemporaryDirectory()\nos.chdir(shutil.copytree(\".\", tmp.name + \"/p\"))\nsys.path.insert(0, os.getcwd())\nread = lambda p: open(p, encoding=\"utf-8\").read()\ndef write(p, text):\n    os.makedirs(os.path.dirname(p) or \".\", exist_ok=True)\n    with open(p, \"w\", encoding=\"utf-8\") as f: f.write(text)\ndef run(cmd, stdin=\"\"):\n    return subprocess.run(cmd, shell=True, input=stdin, text=True, capture_output=True, timeout=20)\ndef sh(cmd, stdin=\"\"):\n    r = run(cmd, stdin)\n    assert r.returncode == 0, (cmd, r.stdout, r.stderr)\n    return r.stdout.strip()\ndef js(code):\n    head = \"const assert = require('assert'), eq = assert.deepStrictEqual;\"\n    return sh(\"node --input-type=commonjs -\", head + code)\ndef eq(got, want):\n    assert got == want, (got, want)\nimport league\neq([(r[\"team\"], r[\"points\"], r[\"won\"]) for r in league.table(league.load(\"results.csv\"))], [(\"Otters\", 6, 2), (\"Badgers\", 1, 0), (\"Herons\", 1, 0)])\nEOF"
  }
 ],
 "sandbox": {
  "python": null,
  "template_sources": [
   {
    "type": "starter_files",
    "files": [
     {
      "path": "league.py",
      "content": "\"\"\"Fixtures, results and the table for the five-a-side league.\"\"\"\n\nimport csv\nfrom collections import Counter\nfrom dataclasses import dataclass\nfrom datetime import date, timedelta\n\n\n@dataclass(frozen=True)\nclass Match:\n    day: date\n    home: str\n    away: str\n    home_goals: int\n    away_goals: int\n\n    def involves(self, team):\n        return team in (self.home, self.away)\n\n    def goals_for(self, team):\n        return self.home_goals if team == self.home else self.away_goals\n\n    def goals_against(self, team):\n        return self.away_goals if team == self.home else self.home_goals\n\n    def outcome(self, team):\n        margin = self.goals_for(team) - self.goals_against(team)\n        if margin > 0:\n            return \"W\"\n        return \"L\" if margin < 0 else \"D\"\n\n\ndef parse_score(text):\n    parts = text.split(\"-\")\n    if len(parts) != 2:\n        raise ValueError(f\"not a score: {text}\")\n    return int(parts[0]), int(parts[1])\n\n\ndef load(path):\n    matches = []\n    with open(path, newline=\"\") as f:\n        for row in csv.DictReader(f):\n            day = date.fromisoformat(row[\"date\"])\n            matches.append(Match(day, row[\"home\"], row[\"away\"], *parse_score(row[\"score\"])))\n    return sorted(matches, key=lambda match: match.day)\n\n\ndef teams(matches):\n    return sorted({m.home for m in matches} | {m.away for m in matches})\n\n\ndef played_by(matches, team):\n    return [match for match in matches if match.involves(team)]\n\n\ndef round_robin(names):\n    \"\"\"Pair every team with every other, one list of pairs a week.\"\"\"\n    names = list(names)\n    if len(names) % 2:\n        names.append(None)\n    rounds = []\n    for _ in range(len(names) - 1):\n        half = len(names) // 2\n        pairs = zip(names[:half], reversed(names[half:]))\n        rounds.append([pair for pair in pairs if None not in pair])\n        names.insert(1, names.pop())\n    return rounds\n\n\ndef calendar(names, first_day):\n    for week, pairs in enumerate(round_robin(names)):\n        for home, away in pairs:\n            yield first_day + timedelta(weeks=week), home, away\n\n\ndef record(matches, team):\n    \"\"\"One team's row of the table.\"\"\"\n    own = played_by(matches, team)\n    outcomes = Counter(match.outcome(team) for match in own)\n    scored = sum(match.goals_for(team) for match in own)\n    conceded = sum(match.goals_against(team) for match in own)\n    return {\n        \"team\": team,\n        \"played\": len(own),\n        \"won\": outcomes[\"W\"],\n        \"drawn\": outcomes[\"D\"],\n        \"lost\": outcomes[\"L\"],\n        \"difference\": scored - conceded,\n        \"points\": outcomes[\"W\"] * 2 + outcomes[\"D\"],\n    }\n\n\ndef table(matches):\n    rows = [record(matches, team) for team in teams(matches)]\n    return sorted(rows, key=lambda row: (-row[\"points\"], -row[\"difference\"], row[\"team\"]))\n\n\ndef form(matches, team, last=5):\n    return \"\".join(match.outcome(team) for match in played_by(matches, team)[-last:])\n\n\ndef longest_unbeaten(matches, team):\n    best = current = 0\n    for match in played_by(matches, team):\n        current = 0 if match.outcome(team) == \"L\" else current + 1\n        best = max(best, current)\n    return best\n\n\ndef clean_sheets(matches, team):\n    return sum(match.goals_against(team) == 0 for match in played_by(matches, team))\n\n\ndef head_to_head(matches, first, second):\n    both = played_by(played_by(matches, first), second)\n    return Counter(match.outcome(first) for match in both)\n\n\ndef biggest_margin(matches):\n    return max(matches, key=lambda m: abs(m.home_goals - m.away_goals), default=None)\n\n\ndef goals_per_match(matches):\n    if not matches:\n        return 0.0\n    return sum(m.home_goals + m.away_goals for m in matches) / len(matches)\n\n\ndef relegated(matches, places=2):\n    return [row[\"team\"] for row in table(matches)[-places:]]\n\n\ndef format_result(match):\n    return f\"{match.day:%d %b}  {match.home} {match.home_goals}-{match.away_goals} {match.away}\"\n\n\ndef format_table(matches):\n    lines = [f\"{'':3}{'Team':12}{'P':>3}{'GD':>4}{'Pts':>4}  Form\"]\n    for place, row in enumerate(table(matches), start=1):\n        lines.append(\n            f\"{place:<3}{row['team']:12}{row['played']:>3}\"\n            f\"{row['difference']:>+4}{row['points']:>4}  {form(matches, row['team'])}\"\n        )\n    return \"\\n\".join(lines)\n\n\ndef main():\n    matches = load(\"results.csv\")\n    print(format_table(matches))\n    print(f\"{goals_per_match(matches):.1f} goals a match\")\n\n\nif __name__ == \"__main__\":\n    main()\n"
     },
     {
      "path": "results.csv",
      "content": "date,home,away,score\n2024-09-02,Otters,Herons,3-1\n2024-09-09,Herons,Badgers,2-2\n2024-09-16,Badgers,Otters,0-1\n"
     }
    ]
   }
  ]
 },
 "tayra": {
  "solution": "sh \"$TASK_DIR/../solutions/practice-173.sh\""
 }
}
