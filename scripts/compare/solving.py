"""One grid at a time: `solve` and `generate` against their peers, and growth with size."""

import csv
import re
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean, median

import cv2
import numpy

from timing import PROBLEMS, Command, Figure, medians, ms, race, recipe, rows, run

LARGE = "families = 'all'\nsizes = '2000x1999'"


def families() -> list[str]:
    return re.findall(r"^([a-z-]+)  ", run("floodbench list families"), flags=re.MULTILINE)


def corpus(folder: str, keys: str, problem: str) -> dict[str, str]:
    """Writes grids, checks that the peer and floodbench are right on them, and gives each family's."""
    run(f"floodbench generate {problem} {recipe(folder, keys)} -o {folder}")
    run(f"floodbench verify {folder} -c ./{problem}_linear -c 'floodbench solve' --time-limit 1m")
    with open(f"{folder}/.floodbench-manifest.csv") as manifest:
        return {row["family"]: f"{folder}/{row['input']}" for row in csv.DictReader(manifest)}


def ratios(peer: dict[str, float], ours: dict[str, float]) -> str:
    each = {family: peer[family] / ours[family] for family in ours}
    lowest = ", ".join(f"`{f}` {each[f]:.1f}×" for f in sorted(each, key=lambda f: each[f])[:2])
    return f"**{geometric_mean(each.values()):.1f}×** (lowest: {lowest})"


def large_solves(table: Path) -> Iterator[Figure]:
    lines = ["problem,family,program,median_ms"]
    for problem in PROBLEMS:
        times: dict[str, dict[str, float]] = {}
        for family, grid in corpus(f"large-{problem}", LARGE, problem).items():
            commands = {
                "peer": Command(f"./{problem}_linear", grid),
                "fast": Command("floodbench solve", grid),
                "fast-avx2": Command("floodbench solve --simd avx2", grid),
                "reference": Command("floodbench solve --solver reference", grid),
                "cat": Command("cat", grid),
                "peer-to-file": Command(f"./{problem}_linear", grid, "answer"),
                "fast-to-file": Command("floodbench solve", grid, "answer"),
            }
            for name, seconds in zip(commands, race(7, *commands.values())):
                times.setdefault(name, {})[family] = seconds
                lines.append(f"{problem},{family},{name},{seconds * 1e3:.2f}")
        mean = {name: geometric_mean(each.values()) for name, each in times.items()}
        job, peer = f"`solve`, {problem}, 2000×1999", f"Linear C++, {ms(mean['peer'])}"
        yield Figure(job, peer, f"{ms(mean['fast'])}, {ratios(times['peer'], times['fast'])}")
        yield Figure("The same with AVX2", "The same", ratios(times["peer"], times["fast-avx2"]))
        if problem == "island":
            yield Figure("The same, writing to a file", "The same", ratios(times["peer-to-file"], times["fast-to-file"]))
        yield Figure("The same", f"`cat` of the input, {ms(mean['cat'])}", f"{mean['fast'] / mean['cat']:.1f}× its time")
        yield Figure(f"`reference`, {problem}", peer, f"{mean['reference'] / mean['peer']:.2f}× its time")
    table.write_text("\n".join(lines) + "\n")


def worst_cases() -> Iterator[Figure]:
    for problem, family in (("island", "braids"), ("cheese", "fuses")):
        each = []
        for turn in (0, 4):
            run(f"floodbench generate {problem} {family} --size 2000 --param turn={turn} > worst.in")
            lines = (f"./{problem}_linear", "floodbench solve", "floodbench solve --simd avx2")
            peer, *ours = race(15, *(Command(line, "worst.in") for line in lines))
            each.append([peer / seconds for seconds in ours])
        best, avx2 = map(min, zip(*each))
        yield Figure(f"`solve` on `{family}`, turned the worse way", "Linear C++", f"**{best:.1f}×**; with AVX2 **{avx2:.1f}×**")


def labelling() -> Iterator[Figure]:
    cv2.setNumThreads(1)
    peer: dict[str, float] = {}
    ours: dict[str, dict[str, float]] = {"": {}, " --simd avx2": {}}
    for family, grid in corpus("large-island", LARGE, "island").items():
        cells = numpy.array([list(line) for line in Path(grid).read_bytes().splitlines()[1:]])
        image, times = (cells == ord("#")).astype(numpy.uint8), []
        for _ in range(5):
            start = time.perf_counter_ns()
            cv2.connectedComponents(image, connectivity=4)
            times.append(time.perf_counter_ns() - start)
        peer[family] = median(times)
        for level, each in ours.items():
            each[family] = medians(rows(f"bench {grid} --runs 5{level}"), "fast")["island", family]
    best, avx2 = (ratios(peer, each) for each in ours.values())
    yield Figure("Island `fast` in memory, one thread", "OpenCV `connectedComponents`, which only labels", best)
    yield Figure("The same with AVX2", "The same", avx2)


def small_solves() -> Iterator[Figure]:
    for size in ("9x9", "100x100"):
        each = []
        for problem in PROBLEMS:
            for grid in corpus(f"small-{problem}-{size}", f"families = 'all'\nsizes = '{size}'", problem).values():
                peer, ours = race(21, Command(f"./{problem}_linear", grid), Command("floodbench solve", grid))
                each.append(ours / peer)
        yield Figure(f"`solve`, {size.replace('x', '×')}", "Linear C++", f"{geometric_mean(each):.2f}× its time")


def generating() -> Iterator[Figure]:
    shares = {}
    for family in families():
        peer, ours = race(5, Command("./noise 2000 2000"), Command(f"floodbench generate island {family} --size 2000"))
        shares[family] = ours / peer
    slowest = max(shares, key=lambda family: shares[family])
    against = f"C++ with a draw for each cell, {ms(peer)}"
    yield Figure("`generate`, 2000×2000 noise", against, f"**{1 / shares['noise']:.1f}×**")
    yield Figure(f"The slowest family, `{slowest}`", "The same", f"{shares[slowest]:.2f}× its time")


def costs(family: str, size: str) -> dict[str, dict[tuple[str, str], float]]:
    grids = recipe("growth", f"families = '{family}'\nsizes = '{size}'\nparams.turn = 0")
    processes = "-c 'floodbench solve' -c 'floodbench solve --solver reference' --time-limit 1m --memory-limit 9000"
    timed = rows(f"bench {grids} --runs 3 --warmup 0")
    weighed = [row for problem in PROBLEMS for row in rows(f"verify {grids} --problem {problem} {processes}")]
    generate = Command(f"floodbench generate island {family} --size {size} --param turn=0")
    return {
        "`fast`": medians(timed, "fast"),
        "`reference`": medians(timed, "reference"),
        "`generate`": {("island", family): race(3, generate)[0]},
        "memory of `fast`": medians(weighed, "floodbench solve", "peak_kib"),
        "memory of `reference`": medians(weighed, "floodbench solve --solver reference", "peak_kib"),
    }


def growth() -> Iterator[Figure]:
    """A family's two sizes run back to back, so that the machine drifts little between them."""
    for small, large in (("2024x2024", "6400x6400"), ("5x100000", "5x1000000"), ("100000x5", "1000000x5")):
        factors: dict[str, list[tuple[float, str]]] = {}
        peak_kib = 0.0
        for family in families():
            before, after = costs(family, small), costs(family, large)
            peak_kib = max(peak_kib, *before["memory of `fast`"].values())
            for name, each in before.items():
                factors.setdefault(name, []).extend((after[name][key] / each[key] / 10, " ".join(key)) for key in each)
        if small == "2024x2024":
            yield Figure("`solve`, peak memory at 2024×2024", "", f"{peak_kib / 1024:.0f} MiB at most")
        parts = (
            f"{name} {geometric_mean(factor for factor, _ in each):.2f}× ({max(each)[1]}: {max(each)[0]:.1f}×)"
            for name, each in factors.items()
        )
        job = f"Cost per cell at {large.replace('x', '×')}, mean (and worst)"
        yield Figure(job, f"A tenth of the cells, {small.replace('x', '×')}", "; ".join(parts))
