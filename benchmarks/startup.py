"""Time until a new server is healthy, and from the start of `ask` to its answer.

`startup ask [CHECKOUT]` times only `ask`, by turns with the same command in another checkout.
"""

import argparse
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import psutil

from tests.support.server import ROOT, healthy_server

RUNS, ASKS = 5, 15
ASK = ("-m", "bot", "ask", "travel, under 900")
#: No command can take less than importing these.
LIBRARIES = ("-c", "import os, numpy, pydantic_settings, sqlmodel, typer; os._exit(0)")


def start(folder: str, token: str) -> tuple[float, float]:
    url = f"sqlite:///{folder}/crowdpick.db"
    began = time.perf_counter()
    with healthy_server(Path(folder), url, TELEGRAM_BOT_TOKEN=token) as server:
        seconds = time.perf_counter() - began
        time.sleep(1)
        return seconds, psutil.Process(server.process.pid).memory_info().rss / 2**20


def time_serving() -> None:
    runs: dict[str, list[tuple[float, float]]] = {}
    for _ in range(RUNS):
        with tempfile.TemporaryDirectory() as folder:
            runs.setdefault("A new database", []).append(start(folder, ""))
            runs.setdefault("An existing database", []).append(start(folder, ""))
            runs.setdefault("The same, with Telegram", []).append(start(folder, "1:loopback"))
    print("| start | until healthy, median | resident memory |\n| --- | --- | --- |")
    for name, measured in runs.items():
        seconds, memory = map(statistics.median, zip(*measured, strict=True))
        print(f"| {name} | {seconds:.2f} s | {memory:.0f} MB |")


def cpu_seconds(checkout: Path, arguments: tuple[str, ...], folder: Path) -> float:
    """Runs Python in a folder that keeps its database and its compiled modules."""
    settings = {
        "PYTHONPATH": str(checkout),
        "PYTHONDONTWRITEBYTECODE": "",
        "PYTHONPYCACHEPREFIX": str(folder / "compiled"),
        "CROWDPICK_DATABASE_URL": f"sqlite:///{folder}/crowdpick.db",
    }
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = (sys.executable, *arguments)
    subprocess.run(command, cwd=folder, env=os.environ | settings, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def time_asking(other: Path | None) -> None:
    programs = {f"`ask` in {other.name}": (other.resolve(), ASK)} if other else {}
    programs |= {"`ask`": (ROOT, ASK), "Only importing the main libraries": (ROOT, LIBRARIES)}
    with ExitStack() as stack:
        folders = {name: stack.enter_context(tempfile.TemporaryDirectory()) for name in programs}
        # The first round makes the databases and compiles the modules.
        _, *rounds = (
            [cpu_seconds(*program, Path(folders[name])) for name, program in programs.items()]
            for _ in range(ASKS + 1)
        )
    print("| program | CPU time, median | against the first |\n| --- | --- | --- |")
    for place, name in enumerate(programs):
        seconds = statistics.median(times[place] for times in rounds)
        ratio = statistics.median(times[place] / times[0] for times in rounds)
        print(f"| {name} | {seconds:.2f} s | {ratio:.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=("serve", "ask"))
    parser.add_argument("checkout", nargs="?", type=Path)
    arguments = parser.parse_args()
    if arguments.part != "ask":
        time_serving()
    if arguments.part != "serve":
        time_asking(arguments.checkout)


if __name__ == "__main__":
    main()
