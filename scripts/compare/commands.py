"""The commands that have no peer, each on a usual input and on a much larger one."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from data import ROOT, Timing
from timing import LARGE, Command, corpus, noise, race, run

CLASS_SOURCES = ("linear.cpp", "flood.py")
WRONG = "-c 'floodbench solve --solver wrong:every-diagonal'"


def measure() -> Iterator[Timing]:
    folders = {"1000 grids of 20x20": noise("island", 20, 1000), "every family at 2000x1999": corpus("island", LARGE)}
    counts = {"1000 grids of 20x20": noise("island", 20, 1000), "10,000 grids of 20x20": noise("island", 20, 10_000)}
    zips = {source: shutil.make_archive(folder, "zip", folder) for source, folder in folders.items()}
    islands = {f"{side}x{side}": grid("island lasso", side) for side in (20, 2000)}
    cheeses = {f"{side}x{side}": grid("cheese swiss", side) for side in (20, 2000)}
    csvs = {"3000 rows": csv_of(noise("island", 20, 1000)), "300,000 rows": csv_of(noise("cheese", 20, 100_000))}
    recipes = {"cheese-judge": "cheese", "island-judge": "island"}
    classes = {f"{count} programs": class_of(count) for count in (4, 30)}
    own_problems = {name: f"{ROOT}/examples/{name}/{name}.toml" for name in ("maze", "tomatoes")}
    run("floodbench generate --recipe cheese-judge -o class-tests")

    for job, line, inputs in (
        ("generate --recipe", "generate --recipe {}-judge -o made", recipes),
        ("generate --recipe judge", "generate --recipe judge --problem {} -o made", own_problems),
        ("package", "package {} -o made.zip", recipes),
        ("add", "add {} -o made", counts),
        ("validate --strict", "validate --strict {}", folders),
        ("verify --quick ZIP", "verify --quick {}", zips),
        ("verify --program FOLDER", "verify class-tests --program {}", classes),
        ("audit", "audit {}", folders),
        ("shrink", f"shrink {{}} {WRONG} -o shrunk.in", islands),
        ("show -o a.png", "show {} -o a.png", islands),
        ("show -o a.gif", "show {} -o a.gif", cheeses),
        ("report -o a.html", "report {} -o a.html", csvs),
        ("report --baseline", "report {0} --baseline {0}", csvs),
    ):
        for source, argument in inputs.items():
            command = Command(f"floodbench {line.format(argument)}", prepare="rm -rf made made.zip")
            runs = 1 if inputs is classes else 3
            yield from race(job, "", source, runs, {"floodbench": command})


def grid(problem_and_family: str, side: int) -> str:
    name = f"{problem_and_family.replace(' ', '-')}-{side}.in"
    run(f"floodbench generate {problem_and_family} --size {side} > {name}")
    return name


def csv_of(folder: str) -> str:
    run(f"floodbench verify {folder} --csv {folder}.csv")
    return f"{folder}.csv"


def class_of(count: int) -> str:
    """A folder of right Cheese programs, half in C++ and half in Python."""
    folder = Path(f"class-of-{count}")
    folder.mkdir(exist_ok=True)
    for number in range(count):
        source = CLASS_SOURCES[number % len(CLASS_SOURCES)]
        shutil.copy(ROOT / "src/problems/cheese/package" / source, folder / f"{number}-{source}")
    return str(folder)
