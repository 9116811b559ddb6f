"""shares.py RUN SERVER_LOG: where the time and tokens of a run on llama-server went."""

import json
import re
import sys
from pathlib import Path

run, log = map(Path, sys.argv[1:])
turns = [
    turn
    for trial in run.glob("*/*/*/task.json")
    for turn in json.loads(trial.read_text())["iterations"]
]
seconds = sum(turn["duration_seconds"] for turn in turns)
served = sum(map(float, re.findall(r"total time = +([\d.]+) ms", log.read_text())))
cached, sent = (
    sum(turn["token_usage"][kind] for turn in turns if turn["token_usage"])
    for kind in ("cache_read_input_tokens", "input_tokens")
)
print(f"Outside the server: {1 - served / 1000 / seconds:.1%} of {seconds:.0f} s")
print(f"From its cache: {cached / sent:.1%} of {sent} prompt tokens")
