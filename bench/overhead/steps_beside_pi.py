"""Have each agent take steps that alternate a read and a writing command, under its default settings."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise
from pathlib import Path

ROUNDS = 7
STEPS = 50
LONG = 500


def peak_megabytes(process: int) -> float:
    """Add up the peaks of a process and of all that it has running."""
    folder = Path(f"/proc/{process}")
    status = (folder / "status").read_text().partition("VmHWM:")[2].split()
    lists = (file.read_text() for file in folder.glob("task/*/children"))
    below = sum(peak_megabytes(int(one)) for text in lists for one in text.split())
    return (int(status[0]) / 1024 if status else 0) + below


def reply(step: int, steps: int) -> bytes:
    """Give the events that answer a request."""
    name, arguments = "read", {"path": f"file{step}.txt"}
    if step % 2:
        name, arguments = "bash", {"command": f"echo {step} > out{step}.txt"}
    function = {"name": name, "arguments": json.dumps(arguments)}
    call = {"index": 0, "id": f"call{step}", "type": "function", "function": function}
    choice: dict[str, object] = {
        "delta": {"tool_calls": [call]},
        "finish_reason": "tool_calls",
    }
    if step >= steps:
        choice = {"delta": {"content": "Done."}, "finish_reason": "stop"}
    return f"data: {json.dumps({'choices': [choice]})}\n\ndata: [DONE]\n\n".encode()


def prepare(home: Path, port: int, steps: int) -> Path:
    """Write the list of models that both agents read, and give a project."""
    models = [{"id": "model", "contextWindow": 1_000_000}]
    box = {
        "baseUrl": f"http://127.0.0.1:{port}/v1",
        "api": "openai-completions",
        "apiKey": "none",
        "models": models,
    }
    (home / ".pi/agent").mkdir(parents=True)
    (home / ".pi/agent/models.json").write_text(json.dumps({"providers": {"box": box}}))
    (home / "project").mkdir()
    for step in range(0, steps, 2):
        (home / f"project/file{step}.txt").write_text(f"Words of file {step}\n" * 20)
    return home / "project"


def measure(program: str, steps: int) -> dict[str, float]:
    """Run the agent once, in an empty home."""
    times: list[float] = []
    requests: list[bytes] = []
    memory: list[float] = []

    class Model(BaseHTTPRequestHandler):
        wbufsize = -1

        def do_POST(self) -> None:
            request = self.rfile.read(int(self.headers["Content-Length"]))
            times.append(time.perf_counter())
            requests[1:] = [request]
            if len(times) == steps + 1:
                memory.append(peak_megabytes(agent.pid))
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
            self.wfile.write(reply(len(times) - 1, steps))

        def log_message(self, format: str, *args: object) -> None:
            pass

    with (
        tempfile.TemporaryDirectory() as home,
        ThreadingHTTPServer(("127.0.0.1", 0), Model) as server,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        project = prepare(Path(home), server.server_port, steps)
        started = time.perf_counter()
        agent = subprocess.Popen(
            [
                program,
                "-p",
                "--offline",
                "--model",
                "box/model",
                "Go through the files",
            ],
            cwd=project,
            env={"HOME": home, "PATH": os.environ["PATH"]},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        printed = agent.communicate()[0].decode()
        server.shutdown()
        written = len(list(project.glob("out*")))
    if (
        agent.returncode
        or written != steps // 2
        or f"Words of file {steps - 2}".encode() not in requests[-1]
    ):
        raise SystemExit(f"{program} did not take every step:\n{printed[-2000:]}")
    first = json.loads(requests[0])
    gaps = [1000 * (later - earlier) for earlier, later in pairwise(times[: steps + 1])]
    return {
        "Start to first request, ms": 1000 * (times[0] - started),
        "A step, ms": statistics.mean(gaps),
        "A step among the last twenty, ms": statistics.mean(gaps[-20:]),
        "Peak memory, MB": memory[0],
        "Prompt and tools, characters": len(first["messages"][0]["content"])
        + len(json.dumps(first["tools"], separators=(",", ":"), ensure_ascii=False)),
        "The last request, KB": len(requests[-1]) / 1000,
    }


def main(programs: list[str]) -> None:
    """Take turns, and print the medians."""
    # The kernel maps a file that was just written in larger pieces than one read from disk.
    with open(programs[0], "rb") as binary:
        os.fsync(binary.fileno())
        os.posix_fadvise(binary.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
    for steps, rounds in ((STEPS, ROUNDS), (LONG, 3)):
        runs = [
            [measure(program, steps) for program in programs] for _ in range(rounds)
        ]
        print(f"{f'{steps} steps':34}{'tayra':>9}{'pi':>9}{'ratio':>7}")
        for name in runs[0][0]:
            ours, theirs = (
                statistics.median(run[at][name] for run in runs) for at in (0, 1)
            )
            print(f"{name:34}{ours:9.1f}{theirs:9.1f}{ours / theirs:7.2f}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
