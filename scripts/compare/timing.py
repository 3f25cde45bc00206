"""Runs and times whole processes."""

import csv
import os
import random
import re
import shlex
import shutil
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from data import Row, Timing

PROBLEMS = ("island", "cheese", "cheese2636")
SEED = int(os.environ.get("SEED", "4242"))
ENVIRONMENT = dict(os.environb)
DICE = random.Random(SEED)
LARGE = "2000x1999"


@dataclass(frozen=True)
class Command:
    line: str
    stdin: str = os.devnull
    stdout: str = os.devnull
    # A shell command that clears the way before each run, and is not timed.
    prepare: str = ""

    def seconds(self) -> float:
        """Starts it without a shell. Exit code 1, a finding, is no failure."""
        if self.prepare:
            run(self.prepare)
        words = shlex.split(self.line)
        program = shutil.which(words[0]) or words[0]
        with open(self.stdin, "rb") as source, open(self.stdout, "wb") as sink:
            files = [source.fileno(), sink.fileno(), sink.fileno()]
            actions = [(os.POSIX_SPAWN_DUP2, file, number) for number, file in enumerate(files)]
            start = time.perf_counter()
            _, status = os.waitpid(os.posix_spawn(program, words, ENVIRONMENT, file_actions=actions), 0)
            elapsed = time.perf_counter() - start
        if os.waitstatus_to_exitcode(status) not in (0, 1):
            raise RuntimeError(f"`{self.line}` failed")
        return elapsed


def race(job: str, problem: str, source: str, runs: int, commands: dict[str, Command]) -> Iterator[Timing]:
    """The median time of each command, over interleaved runs.

    A command gains from what the one before it left in the processor's caches, so each round but
    the first takes them in a new order.
    """
    order = list(commands)
    times: dict[str, list[float]] = {program: [] for program in commands}
    for _ in range(runs):
        for program in order:
            times[program].append(commands[program].seconds())
        DICE.shuffle(order)
    for program, seconds in times.items():
        yield Timing(job, problem, source, program, round(median(seconds) * 1e3, 3))


def run(line: str) -> str:
    return subprocess.run(line, shell=True, check=True, capture_output=True, text=True).stdout


def recipe(name: str, problem: str, keys: str) -> str:
    Path(f"{name}.toml").write_text(f"[[cases]]\nproblems = '{problem}'\nseed = {SEED}\n{keys}\n")
    return f"--recipe {name}.toml"


def families() -> list[str]:
    return re.findall(r"^([a-z-]+)  ", run("floodbench list families"), flags=re.MULTILINE)


def corpus(problem: str, size: str) -> str:
    """A folder with a grid of each family, on which the peer and floodbench are both right."""
    folder = f"{problem}-{size}"
    if not Path(folder).exists():
        keys = f"families = 'all'\nsizes = '{size}'"
        run(f"floodbench generate {recipe(folder, problem, keys)} -o {folder}")
        solvers = f"-c ./{problem}_linear -c 'floodbench solve --problem {problem}'"
        run(f"floodbench verify {folder} {solvers} --time-limit 1m && sync")
    return folder


def noise(problem: str, side: int, count: int) -> str:
    """A folder of small random grids with their answers."""
    folder = f"{problem}-{count}-of-{side}"
    if not Path(folder).exists():
        run(f"floodbench generate {problem} noise --size {side} --count {count} --seed {SEED} -o {folder} && sync")
    return folder


def grids_by_family(folder: str) -> dict[str, str]:
    with open(f"{folder}/.floodbench-manifest.csv") as manifest:
        return {row["family"]: f"{folder}/{row['input']}" for row in csv.DictReader(manifest)}


def rows(arguments: str) -> list[Row]:
    """The rows of a `verify` or `bench` that finds nothing wrong."""
    return list(csv.DictReader(run(f"floodbench {arguments} --csv -").splitlines()))


def median_of(table: list[Row], solver: str, column: str = "wall_ns") -> float:
    return median(float(row[column]) for row in table if row["solver"] == solver)
