"""Draws the tables in the README and in docs/measuring.md from the files in results/."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby
from statistics import geometric_mean

from data import ROOT, load
from timing import PROBLEMS

TITLES = ("Island", "Cheese", "Cheese 2636")

Table = Iterator[list[str]]


def times(part: str, job: str, program: str, problem: str | None = None) -> dict[str, float]:
    """A program's milliseconds on each input of a job."""
    return {
        f"{row['input']} {row['problem']}" if problem is None else row["input"]: float(row["median_ms"])
        for row in load(part)
        if (row["job"], row["program"]) == (job, program) and problem in (None, row["problem"])
    }


def ratios(part: str, job: str, slower: str, faster: str, problem: str | None = None) -> dict[str, float]:
    numerators = times(part, job, slower, problem)
    return {source: numerators[source] / ms for source, ms in times(part, job, faster, problem).items()}


def factor(part: str, job: str, slower: str, faster: str, problem: str | None = None) -> str:
    return f"{geometric_mean(ratios(part, job, slower, faster, problem).values()):.1f}×"


def lowest(job: str, slower: str, faster: str, problem: str) -> str:
    each = ratios("solve", job, slower, faster, problem)
    source = min(each, key=lambda source: each[source])
    return f"{each[source]:.1f}× (`{source.split()[0]}`)"


def duration(milliseconds: float) -> str:
    return f"{milliseconds / 1e3:.2f} s" if milliseconds >= 999.5 else f"{milliseconds:.3g} ms"


def mean_time(part: str, job: str, program: str, problem: str | None = None) -> str:
    return duration(geometric_mean(times(part, job, program, problem).values()))


def by_problem(label: str, cell: Callable[[str], str]) -> list[str]:
    return [label, *map(cell, PROBLEMS)]


def for_each_problem(part: str, job: str, slower: str, faster: str) -> str:
    return ", ".join(f"**{factor(part, job, slower, faster, problem)}**" for problem in PROBLEMS)


def headlines() -> Table:
    worst = min(ratios("solve", "worst", "peer", "fast-avx2").values())
    noise = ratios("solve", "generate", "peer", "floodbench", "island")["noise"]
    yield ["Job", "Compared with", "Times as fast"]
    yield [
        "Check a folder of large grids and their answers (`verify --quick`)",
        "Two shell loops of tuned C++ and `cmp`",
        for_each_problem("batches", "folder", "loops", "quick-avx2"),
    ]
    yield ["Solve one large grid", "Tuned C++", for_each_problem("solve", "large", "peer", "fast-avx2")]
    yield ["Solve the grid that suits floodbench least", "Tuned C++", f"**{worst:.1f}×**"]
    yield ["Judge a program on 1000 small tests", "online-judge-tools", f"**{factor('batches', 'judge', 'oj', 'floodbench')}**"]
    yield ["Generate a large random grid", "A plain C++ generator", f"**{noise:.1f}×**"]


def folders() -> Table:
    yield ["", *TITLES]
    for label, program in (("The two loops", "loops"), ("`verify --quick`", "quick"), ("`cat` of the folder", "cat")):
        yield by_problem(label, lambda problem: mean_time("batches", "folder", program, problem))
    for label, program in (("`verify --quick`", "quick"), ("The same with AVX2", "quick-avx2"), ("`verify`", "plain")):
        yield by_problem(f"{label}, times as fast as the loops", lambda p: factor("batches", "folder", "loops", program, p))


def tiny() -> Table:
    yield ["Command", "Time"]
    for label, program in (("`verify --quick --csv`", "quick"), ("`verify --csv`", "plain"), ("`cat` of the files, on one thread", "cat")):
        yield [label, mean_time("batches", "tiny", program)]


def solving() -> Table:
    yield ["", *TITLES]
    for label, program in (("The peer", "peer"), ("`solve`", "fast"), ("`solve --solver reference`", "reference"), ("`cat`", "cat")):
        yield by_problem(label, lambda problem: mean_time("solve", "large", program, problem))
    for level, program in (("", "fast"), (", with AVX2", "fast-avx2")):
        yield by_problem(f"Times as fast as the peer{level}", lambda p: factor("solve", "large", "peer", program, p))
        yield by_problem(f"On the lowest family{level}", lambda p: lowest("large", "peer", program, p))
        yield by_problem(f"On the worst case, turned the worse way{level}", lambda p: lowest("worst", "peer", program, p))
    for size in ("100x100", "9x9"):
        yield by_problem(f"Times as fast at {size.replace('x', '×')}", lambda p: factor("solve", size, "peer", "fast", p))


def other_peers() -> Table:
    rates = {row["program"]: float(row["cases_per_second"]) for row in load("stress")}
    generating = ratios("solve", "generate", "peer", "floodbench", "island")
    yield ["Job", "Compared with", "Times as fast"]
    yield ["Island `solve`, writing to a file", "The peer, likewise", factor("solve", "to-file", "peer", "fast")]
    for level, program in (("", "fast"), (", with AVX2", "fast-avx2")):
        yield [f"Island `fast` in memory{level}", "OpenCV's `connectedComponents`", factor("solve", "in-memory", "opencv", program)]
    yield ["Island `fast` on its lowest family", "OpenCV's `connectedComponents`", lowest("in-memory", "opencv", "fast", "island")]
    yield ["`verify -c` on 1000 grids of 20×20", "`oj test -j2`", factor("batches", "judge", "oj", "floodbench")]
    yield ["`verify -c` on 1000 grids of 20×20", "Two shell loops that check nothing", factor("batches", "judge", "loops", "floodbench")]
    yield [f"`stress`, {rates['floodbench']:.0f} cases a second", "`oj g/i --hack -j2`", f"{rates['floodbench'] / rates['oj']:.1f}×"]
    yield ["`generate`, 2000×2000 noise", "C++ noise with a draw for each cell", f"{generating['noise']:.1f}×"]
    yield ["`generate`, its slowest family", "C++ noise with a draw for each cell", lowest("generate", "peer", "floodbench", "island")]


def resuming() -> Table:
    yield ["Batch", "The run", "`--resume`, as a share of the run"]
    for source, share in ratios("batches", "resume", "resume", "run", "").items():
        yield [sized(source), duration(times("batches", "resume", "run", "")[source]), f"{share:.0%}"]


def threads() -> Table:
    yield ["Batch", "One thread", "Two threads, times as fast"]
    for source, ratio in ratios("batches", "threads", "j1", "j2", "").items():
        yield [sized(source), duration(times("batches", "threads", "j1", "")[source]), f"{ratio:.2f}×"]


def serial() -> Table:
    steps = ("finding_ms", "delivering_ms")
    yield ["Batch", "One thread", "Finding files", "Merging and writing", "Serial share", "Projected on 32 cores"]
    for row in load("serial"):
        whole = float(row["one_thread_ms"])
        share = sum(float(row[step]) for step in steps) / whole
        projected = 1 / (share + (1 - share) / 32)
        parts = [duration(float(row[step])) for step in steps]
        yield [sized(row["batch"]), duration(whole), *parts, f"{share:.1%}", f"{projected:.0f}×"]


def commands() -> Table:
    yield ["Command", "Input", "Time", "Larger input", "Time"]
    for job, rows in groupby(load("commands"), key=lambda row: row["job"]):
        yield [f"`{job}`", *(cell for row in rows for cell in (sized(row["input"]), duration(float(row["median_ms"]))))]


def growth() -> Table:
    rows = load("growth")
    sizes = list(dict.fromkeys(row["larger_size"] for row in rows))
    yield ["Cost of a cell", *map(sized, sizes)]
    for measure in dict.fromkeys(row["measure"] for row in rows):
        cells = []
        for size in sizes:
            each = [float(row["cost_per_cell_ratio"]) for row in rows if (row["measure"], row["larger_size"]) == (measure, size)]
            cells.append(f"{geometric_mean(each):.2f}× (at most {max(each):.1f}×)")
        kind, subject = measure.split(" of ")
        yield [f"{kind.capitalize()} of `{subject}`", *cells]


def memory() -> Table:
    yield ["", *TITLES]
    peaks = load("memory")
    yield by_problem(
        "Highest peak of `solve` at 2024×2024",
        lambda problem: f"{max(int(row['peak_kib']) for row in peaks if row['problem'] == problem) / 1024:.0f} MiB",
    )


def regressions() -> Table:
    yield ["Pairs", "Count", "Exit code 1", "`inconclusive`", "Passed otherwise"]
    for work, kind in (("1.0", "The same code"), ("1.5", "1.5 times the work")):
        for is_loaded, load_name in ((False, "no busy loops"), (True, "busy loops beside one run or both")):
            outcomes = Counter(
                "failed" if row["exit_code"] == "1" else row["verdict"] if row["verdict"] == "inconclusive" else "passed"
                for row in load("regressions")
                if row["planted_work_ratio"] == work
                and is_loaded == ((row["baseline_busy_loops"], row["new_busy_loops"]) != ("0", "0"))
            )
            counts = [outcomes.total(), outcomes["failed"], outcomes["inconclusive"], outcomes["passed"]]
            yield [f"{kind}, {load_name}", *map(str, counts)]


def sized(text: str) -> str:
    return re.sub(r"(?<=\d)x(?=\d)", "×", text)


def markdown(table: Table) -> str:
    header, *rows = table
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows])


def main() -> None:
    """Each table goes between the comments `<!-- NAME -->` and `<!-- end -->`."""
    manual = [folders, tiny, solving, memory, other_peers, resuming, threads, serial, commands, growth, regressions]
    for name, tables in (("README.md", [headlines]), ("docs/measuring.md", manual)):
        text = (ROOT / name).read_text()
        for table in tables:
            start = f"<!-- {table.__name__} -->\n"
            text, count = re.subn(f"{start}.*?<!-- end -->", f"{start}{markdown(table())}<!-- end -->", text, flags=re.DOTALL)
            if count != 1:
                raise RuntimeError(f"{name} has {count} places for the table `{table.__name__}`")
        (ROOT / name).write_text(text)


if __name__ == "__main__":
    main()
