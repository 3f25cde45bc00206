"""One grid at a time: `solve` and `generate` against their peers."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import cv2
import numpy

from data import Timing
from timing import LARGE, PROBLEMS, SEED, Command, corpus, families, grids_by_family, median_of, race, rows, run

WORST_FAMILIES = (("island", "braids"), ("island", "diamonds"), ("cheese", "fuses"), ("cheese2636", "fuses"))
TRANSPOSED = 4


def measure() -> Iterator[Timing]:
    yield from large_grids()
    yield from worst_cases()
    yield from small_grids()
    yield from labelling()
    yield from generating()
    yield from to_a_file()


def solvers(problem: str, grid: str) -> dict[str, Command]:
    solve = f"floodbench solve --problem {problem}"
    return {
        "peer": Command(f"./{problem}_linear", grid),
        "fast": Command(solve, grid),
        "fast-avx2": Command(f"{solve} --simd avx2", grid),
    }


def large_grids() -> Iterator[Timing]:
    for problem in PROBLEMS:
        for family, grid in grids_by_family(corpus(problem, LARGE)).items():
            commands = solvers(problem, grid)
            commands["reference"] = Command(f"floodbench solve --problem {problem} --solver reference", grid)
            commands["cat"] = Command("cat", grid)
            yield from race("large", problem, family, 7, commands)


def to_a_file() -> Iterator[Timing]:
    """It runs apart, as the disk's work would slow whichever program came next."""
    for family, grid in grids_by_family(corpus("island", LARGE)).items():
        commands = {"peer": Command("./island_linear", grid, "answer"), "fast": Command("floodbench solve", grid, "answer")}
        yield from race("to-file", "island", family, 7, commands)


def worst_cases() -> Iterator[Timing]:
    for problem, family in WORST_FAMILIES:
        for turn in (0, TRANSPOSED):
            run(f"floodbench generate {problem} {family} --size 2000 --seed {SEED} --param turn={turn} > worst.in")
            yield from race("worst", problem, f"{family} turn={turn}", 15, solvers(problem, "worst.in"))


def small_grids() -> Iterator[Timing]:
    for size in ("9x9", "100x100"):
        for problem in PROBLEMS:
            for family, grid in grids_by_family(corpus(problem, size)).items():
                yield from race(size, problem, family, 21, solvers(problem, grid))


def labelling() -> Iterator[Timing]:
    cv2.setNumThreads(1)
    for family, grid in grids_by_family(corpus("island", LARGE)).items():
        yield Timing("in-memory", "island", family, "opencv", opencv_ms(grid))
        for program, level in (("fast", ""), ("fast-avx2", "--simd avx2")):
            nanoseconds = median_of(rows(f"bench {grid} --runs 5 {level}"), "fast")
            yield Timing("in-memory", "island", family, program, round(nanoseconds / 1e6, 3))


def opencv_ms(grid: str) -> float:
    lines = Path(grid).read_bytes().splitlines()[1:]
    cells = numpy.frombuffer(b"".join(lines), numpy.uint8).reshape(len(lines), -1)
    image = (cells == ord("#")).astype(numpy.uint8)
    times = []
    for _ in range(5):
        start = time.perf_counter()
        cv2.connectedComponents(image, connectivity=4)
        times.append(time.perf_counter() - start)
    return round(median(times) * 1e3, 3)


def generating() -> Iterator[Timing]:
    for family in families():
        ours = Command(f"floodbench generate island {family} --size 2000 --simd avx2")
        yield from race("generate", "island", family, 5, {"peer": Command("./noise 2000 2000"), "floodbench": ours})
