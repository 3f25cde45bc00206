"""Many grids: `verify` and `stress` against their peers, and on one thread against two."""

import re
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from data import Rate, SerialShare, Timing
from timing import PROBLEMS, Command, corpus, noise, race, recipe, run

STRESS_SECONDS = 3


def measure() -> Iterator[Timing]:
    yield from large_folders()
    yield from tiny_files()
    yield from resuming()
    yield from threads()
    yield from judging()


def shell_loops(name: str, folder: str, body: str) -> Command:
    """Two loops that share a folder's grids, and run `body` with `$grid` set. They fail if it does."""
    grids = sorted(map(str, Path(folder).glob("*.in")))
    first, second = (f"for grid in {' '.join(grids[start::2])}; do {body} || exit 2; done" for start in (0, 1))
    Path(name).write_text(f"({first}) &\n{second}\nwait $!\n")
    return Command(f"sh {name}")


def large_folders() -> Iterator[Timing]:
    for problem in PROBLEMS:
        folder = corpus(problem, "2000x2000")
        commands = {
            "loops": shell_loops("loops.sh", folder, f'./{problem}_linear <"$grid" | cmp -s - "${{grid%.in}}.out"'),
            "quick": Command(f"floodbench verify {folder} --quick -j 2"),
            "quick-avx2": Command(f"floodbench verify {folder} --quick -j 2 --simd avx2"),
            "plain": Command(f"floodbench verify {folder} -j 2"),
            "cat": Command(f"sh -c 'cat {folder}/*'"),
        }
        yield from race("folder", problem, "every family at 2000x2000", 9, commands)


def tiny_files() -> Iterator[Timing]:
    folder = noise("cheese", 20, 100_000)
    commands = {
        "quick": Command(f"floodbench verify {folder} --quick --csv out.csv -j 2"),
        "plain": Command(f"floodbench verify {folder} --csv out.csv -j 2"),
        "cat": Command(f"find {folder} -type f -exec cat {{}} +"),
    }
    yield from race("tiny", "cheese", "100,000 grids of 20x20", 5, commands)


def resuming() -> Iterator[Timing]:
    tiny_cases = recipe("tiny", "cheese", "families = 'noise'\nsizes = 20\ncount = 100000")
    for source, grids in (
        ("the standard recipe", "--recipe standard"),
        ("every family at 2000x2000", corpus("island", "2000x2000")),
        ("a recipe of 100,000 grids of 20x20", tiny_cases),
        ("100,000 files of 20x20", noise("cheese", 20, 100_000)),
    ):
        line = f"floodbench verify {grids} --csv out.csv -j 2"
        yield from race("resume", "", source, 5, {"run": Command(line), "resume": Command(f"{line} --resume")})


def threads() -> Iterator[Timing]:
    huge = recipe("huge", "cheese", "families = 'swiss'\nsizes = 3500\ncount = 4")
    run(f"floodbench generate {huge} -o huge")
    large = " ".join(corpus(problem, "2000x2000") for problem in PROBLEMS)
    for source, folders in (
        ("every family and problem at 2000x2000", large),
        ("100,000 grids of 20x20", noise("cheese", 20, 100_000)),
        ("4 huge grids before 20,000 small ones", f"huge {noise('cheese', 40, 20_000)}"),
    ):
        commands = {f"j{jobs}": Command(f"floodbench verify {folders} --csv out.csv -j {jobs}") for jobs in (1, 2)}
        yield from race("threads", "", source, 7, commands)


def serial_shares() -> Iterator[SerialShare]:
    for source, folder in (
        ("every family at 2000x2000", corpus("island", "2000x2000")),
        ("100,000 grids of 20x20", noise("cheese", 20, 100_000)),
    ):
        for name, mode in ((source, ""), (f"{source}, quick", "quick")):
            yield SerialShare(name, *map(float, run(f"serial-share {folder} {mode}").split()))


def judging() -> Iterator[Timing]:
    folder = noise("island", 20, 1000)
    commands = {
        "floodbench": Command(f"floodbench verify {folder} -c ./island_linear -j 2 --csv out.csv --simd avx2"),
        "loops": shell_loops("loops.sh", folder, './island_linear <"$grid" >/dev/null'),
        "oj": Command(f"oj test -j2 -d {folder} -c ./island_linear"),
    }
    yield from race("judge", "island", "1000 grids of 20x20", 3, commands)


def stress_rates() -> Iterator[Rate]:
    # oj goes on until it finds a failure, so it is stopped, and the attempts in its log are counted.
    hack = "oj g/i -j2 -d hack --hack-expected ./island_linear --hack ./island_linear './noise 20 20'"
    stress = f"floodbench stress island -c ./island_linear --max-size 20 --budget {STRESS_SECONDS}s -j 2"
    theirs, ours = [], []
    for _ in range(5):
        theirs.append(run(f"timeout {2 * STRESS_SECONDS} {hack} 2>&1 || true").count("hack...") / 2)
        ours.append(int(re.findall(r"in (\d+) cases", run(stress))[0]))
    yield Rate("oj", round(median(theirs) / STRESS_SECONDS))
    yield Rate("floodbench", round(median(ours) / STRESS_SECONDS))
