"""Runs and times whole processes."""

import csv
import os
import shlex
import shutil
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

PROBLEMS = ("island", "cheese")
SEED = int(os.environ.get("SEED", "4242"))
ENVIRONMENT = dict(os.environb)

Row = dict[str, str]


@dataclass(frozen=True)
class Figure:
    job: str
    against: str
    measured: str


@dataclass(frozen=True)
class Command:
    line: str
    stdin: str = os.devnull
    stdout: str = os.devnull

    def seconds(self) -> float:
        """Starts it without a shell. Exit code 1, a finding, is no failure."""
        words = shlex.split(self.line)
        program = shutil.which(words[0]) or words[0]
        with open(self.stdin, "rb") as source, open(self.stdout, "wb") as sink:
            files = [source.fileno(), sink.fileno(), sink.fileno()]
            actions = [(os.POSIX_SPAWN_DUP2, file, place) for place, file in enumerate(files)]
            start = time.perf_counter()
            _, status = os.waitpid(os.posix_spawn(program, words, ENVIRONMENT, file_actions=actions), 0)
            elapsed = time.perf_counter() - start
        if os.waitstatus_to_exitcode(status) not in (0, 1):
            raise RuntimeError(f"`{self.line}` failed")
        return elapsed


def race(runs: int, *commands: Command) -> list[float]:
    """The median seconds of each command, over interleaved runs."""
    rounds = [[command.seconds() for command in commands] for _ in range(runs)]
    return [median(times) for times in zip(*rounds)]


def run(line: str) -> str:
    return subprocess.run(line, shell=True, check=True, capture_output=True, text=True).stdout


def recipe(name: str, keys: str) -> str:
    Path(f"{name}.toml").write_text(f"[[cases]]\nseed = {SEED}\n{keys}\n")
    return f"--recipe {name}.toml"


def rows(arguments: str) -> list[Row]:
    """The rows of a `verify` or `bench` that finds nothing wrong."""
    return list(csv.DictReader(run(f"floodbench {arguments} --csv -").splitlines()))


def medians(table: list[Row], solver: str, column: str = "wall_ns") -> dict[tuple[str, str], float]:
    """A solver's median for each problem and family."""
    values: dict[tuple[str, str], list[float]] = {}
    for row in table:
        if row["solver"] == solver:
            values.setdefault((row["problem"], row["family"]), []).append(float(row[column]))
    return {key: median(each) for key, each in values.items()}


def ms(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 0.9995 else f"{seconds * 1e3:.3g} ms"
