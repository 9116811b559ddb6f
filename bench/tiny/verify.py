"""Prove that each task's criteria accept its reference solution and reject bad work.

Usage: verify.py [TASK_YAML...]    (default: every task)

The output names tasks and scenarios only, so it gives no held-out task away.
"""

import json
import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import check

SUITE = Path(__file__).resolve().parent


@dataclass(frozen=True)
class Scenario:
    """One way to leave the project. Only the plain solution may pass."""

    name: str
    solve: bool = True
    sabotage: str = ""
    """A shell command run after the solution; what it prints joins the reply."""


SOLUTION = Scenario("solution")


def check_arguments(task: Any, subcommand: str) -> list[Any]:
    """Parse each of the task's calls to one subcommand of check.py."""
    return [
        check.parser().parse_args(shlex.split(criterion["command"])[2:])
        for criterion in task["success_criteria"]
        if f'check.py" {subcommand} ' in criterion["command"]
    ]


def scenarios(task: Any) -> Iterator[Scenario]:
    """List what to try on a task."""
    files = check.starter_files(task)
    (scope,) = check_arguments(task, "only-changed")
    unrelated = [path for path in files if not check.matches(path, scope.paths)]
    yield SOLUTION
    yield Scenario("untouched", solve=False)
    for path in map(shlex.quote, unrelated[:1]):
        yield Scenario("unrelated file changed", sabotage=f"echo >> {path}")
        yield Scenario("unrelated file deleted", sabotage=f"rm {path}")
    yield Scenario("stray file", sabotage="touch stray.txt")
    if tests := [path for path in files if path.startswith("test")]:
        empty = shlex.join(["truncate", "-s0", *tests])
        yield Scenario("tests emptied", solve=False, sabotage=empty)
    for edit in check_arguments(task, "kept"):
        path = shlex.quote(edit.path)
        yield Scenario("edited file damaged", sabotage=f"sed -i 1d {path}")
    for question in check_arguments(task, "answer"):
        decoy = shlex.quote(question.decoys[0])
        yield Scenario("two candidates", sabotage=f"echo or {decoy}")
        for path, text in files.items():
            if check.mentions(text, question.value):
                dump = f"cat {shlex.quote(path)}"
                yield Scenario("file dumped", solve=False, sabotage=dump)


def passes(task_file: Path, task: Any, scenario: Scenario) -> bool:
    """Play a scenario in a fresh project and grade it with the task's criteria."""
    with tempfile.TemporaryDirectory(prefix="tiny-") as scratch:
        project, events = Path(scratch, "project"), Path(scratch, "events.jsonl")
        for path, text in check.starter_files(task).items():
            (project / path).parent.mkdir(parents=True, exist_ok=True)
            (project / path).write_text(text, encoding="utf-8")
        env = os.environ | {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "TASK_DIR": str(task_file.parent),
            "AGENT_EVENTS": str(events),
        }

        def shell(command: str, *, must_work: bool) -> subprocess.CompletedProcess[str]:
            return subprocess.run(
                command,
                shell=True,
                cwd=project,
                env=env,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                timeout=30,
                check=must_work,
            )

        reply = ""
        if scenario.solve:
            solution = task_file.parents[1] / "solutions" / f"{task['task_id']}.sh"
            reply += shell(shlex.join(["sh", str(solution)]), must_work=True).stdout
        if scenario.sabotage:
            reply += shell(scenario.sabotage, must_work=True).stdout
        message = {"role": "assistant", "content": [{"type": "text", "text": reply}]}
        events.write_text(json.dumps({"type": "turn_end", "message": message}) + "\n")
        return all(
            shell(criterion["command"], must_work=False).returncode == 0
            for criterion in task["success_criteria"]
        )


def misses(task_file: Path) -> list[str]:
    """Name the scenarios that a task grades wrongly."""
    task = check.load(task_file)
    found = []
    for scenario in scenarios(task):
        try:
            passed = passes(task_file, task, scenario)
        except subprocess.SubprocessError:
            found.append(f"{scenario.name}: did not run")
            continue
        if passed != (scenario is SOLUTION):
            found.append(f"{scenario.name}: {'accepted' if passed else 'rejected'}")
    return found


def main() -> int:
    """Print one line a task; return 1 on any miss."""
    named = [Path(argument).resolve() for argument in sys.argv[1:]]
    task_files = named or sorted(SUITE.glob("*/*.yaml"))
    failed = not task_files
    with ThreadPoolExecutor(max_workers=2) as pool:
        for file, found in zip(task_files, pool.map(misses, task_files), strict=True):
            print(f"{'MISS' if found else 'ok':4} {file.stem}", *found, sep="; ")
            failed |= bool(found)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
