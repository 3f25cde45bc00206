"""Times floodbench beside its peers, and writes the figures into results/ and the docs.

scripts/refresh-results.sh runs this in a scratch folder that holds the compiled peers.
"""

import csv
import re
from dataclasses import astuple
from itertools import chain
from pathlib import Path

import batches
import solving
from timing import Figure

ROOT = Path(__file__).resolve().parents[2]
HEADLINES = ("`solve`, island", "`solve`, cheese", "`solve` on", "Island `fast`", "`verify -c`", "`stress`", "`generate`")


def publish(page: Path, figures: list[Figure]) -> None:
    lines = [("Job", "Against", "floodbench"), ("---",) * 3, *map(astuple, figures)]
    table = "".join(f"| {' | '.join(line)} |\n" for line in lines)
    page.write_text(re.sub(r"(?<=<!-- figures -->\n).*(?=<!-- end -->)", table, page.read_text(), flags=re.S))


def main() -> None:
    figures = []
    for figure in chain(
        solving.large_solves(ROOT / "results/solve.csv"),
        solving.worst_cases(),
        solving.labelling(),
        solving.small_solves(),
        batches.threads(),
        batches.judging(),
        batches.stressing(),
        solving.generating(),
        batches.others(),
        solving.growth(),
    ):
        print(*astuple(figure), sep=" | ", flush=True)
        figures.append(figure)
    with open(ROOT / "results/peers.csv", "w") as file:
        plain = ([re.sub("[`*]", "", cell) for cell in astuple(figure)] for figure in figures)
        csv.writer(file, lineterminator="\n").writerows([["job", "against", "floodbench"], *plain])
    publish(ROOT / "docs/measuring.md", figures)
    publish(ROOT / "README.md", [figure for figure in figures if figure.job.startswith(HEADLINES)])


main()
