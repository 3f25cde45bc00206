"""The files in results/: one measurement a row, one number a cell, and its unit in the heading."""

import csv
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

Row = dict[str, str]


@dataclass(frozen=True)
class Timing:
    """The programs of one job, problem and input ran interleaved, so their times compare."""

    job: str
    problem: str
    input: str
    program: str
    median_ms: float


@dataclass(frozen=True)
class Rate:
    program: str
    cases_per_second: float


@dataclass(frozen=True)
class Growth:
    """The cost of a cell at the larger size, over that at the smaller."""

    smaller_size: str
    larger_size: str
    problem: str
    family: str
    measure: str
    cost_per_cell_ratio: float


@dataclass(frozen=True)
class Peak:
    problem: str
    family: str
    size: str
    peak_kib: int


@dataclass(frozen=True)
class SerialShare:
    """The steps of a batch that only one thread can take at a time."""

    batch: str
    one_thread_ms: float
    finding_ms: float
    delivering_ms: float


Record = Timing | Rate | Growth | Peak | SerialShare


def save(name: str, records: Sequence[Record]) -> None:
    rows = [asdict(record) for record in records]
    with open(ROOT / f"results/{name}.csv", "w", newline="") as file:
        writer = csv.DictWriter(file, rows[0].keys(), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def load(name: str) -> list[Row]:
    with open(ROOT / f"results/{name}.csv") as file:
        return list(csv.DictReader(file))
