"""Print the starts of the names of the functions that a run executes, for the linker to put together."""

import os
import re
import shlex
import subprocess
import sys
import tempfile
from itertools import groupby
from pathlib import Path

from steps_beside_pi import measure

# A start may take in this much other code, to stand for several names.
SLACK_BYTES = 3000
SLACK_SHARE = 0.15


def stable(symbol: str) -> str:
    """Drop the hash, which changes with every build."""
    return re.sub(r"(?<=17h)[0-9a-f]{16}E.*", "", symbol)


def executed(binary: str) -> set[str]:
    """Take a few steps under callgrind."""
    with tempfile.TemporaryDirectory() as folder:
        wrapper = Path(folder, "tayra")
        flags = f"-q --tool=callgrind --demangle=no --compress-strings=no --callgrind-out-file={folder}/%p.out"
        wrapper.write_text(
            f'#!/bin/sh\nexec valgrind {flags} {shlex.quote(binary)} "$@"\n'
        )
        wrapper.chmod(0o755)
        measure(str(wrapper), 6)
        text = "".join(file.read_text() for file in Path(folder).glob("*.out"))
    return {stable(name) for name in re.findall(r"^fn=([^'\n]+)", text, re.MULTILINE)}


def sizes(binary: str) -> dict[str, int]:
    """Add up the code that has each name."""
    listing = subprocess.check_output(["nm", "-S", binary], text=True)
    total: dict[str, int] = {}
    for size, symbol in re.findall(
        r"^\w+ (\w+) [tT] ([\w$.]+)$", listing, re.MULTILINE
    ):
        total[stable(symbol)] = total.get(stable(symbol), 0) + int(size, 16)
    return total


def starts(
    names: list[str], depth: int, size: dict[str, int], hot: set[str]
) -> list[str]:
    """Cover the hot ones among sorted names that are alike up to `depth`."""
    if hot.isdisjoint(names):
        return []
    shared = os.path.commonprefix(names)
    other = sum(size[name] for name in names if name not in hot)
    if other <= max(SLACK_BYTES, SLACK_SHARE * sum(size[name] for name in names)):
        return [shared[: max(depth, 40)]]
    depth = len(shared) + 1
    groups = groupby(names, lambda name: name[:depth])
    return [
        start for _, group in groups for start in starts(list(group), depth, size, hot)
    ]


if __name__ == "__main__":
    code = sizes(sys.argv[1])
    print("\n".join(starts(sorted(code), 0, code, executed(sys.argv[1]))))
