"""Many grids: `verify` and `stress` against their peers, and the other commands."""

import re
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from timing import SEED, Command, Figure, ms, race, run


def threads() -> Iterator[Figure]:
    run(f"floodbench generate cheese noise --size 12 --count 100000 --seed {SEED} -o tiny")
    run("floodbench generate cheese noise --size 40 --count 20000 -o mixed")
    run("for n in 0 5000 10000 15000; do floodbench generate cheese swiss --size 3500 --seed $n > mixed/$(printf %05d $n).in; done")
    for folders, name in (
        ("large-island large-cheese", "large grids"),
        ("tiny", "100,000 tiny files"),
        ("mixed", "4 huge grids among 20,000 small ones"),
    ):
        one, two = race(5, *(Command(f"floodbench verify {folders} --csv out.csv -j {n}") for n in (1, 2)))
        yield Figure(f"`verify -j2`, {name}", f"One thread, {ms(one)}", f"**{one / two:.2f}×**")


def judging() -> Iterator[Figure]:
    run(f"floodbench generate island noise --count 1000 --seed {SEED} -o thousand")
    Path("loops.sh").write_text(
        "for half in 02468 13579; do\n"
        '  for grid in thousand/???["$half"]-*.in; do ./island_linear <"$grid" >/dev/null; done &\n'
        "done\nwait\n"
    )
    verify = Command("floodbench verify thousand -c ./island_linear -j 2 --csv out.csv")
    ours, loops, oj = race(3, verify, Command("sh loops.sh"), Command("oj test -j2 -d thousand -c ./island_linear"))
    yield Figure("`verify -c`, 1000 grids of 20×20", f"`oj test -j2`, {ms(oj)}", f"{ms(ours)}, **{oj / ours:.1f}×**")
    yield Figure("The same", "Two shell loops that only start the program", f"{ours / loops:.2f}× their time")


def stressing() -> Iterator[Figure]:
    # oj goes on until it finds a failure, so it is stopped, and the attempts in its log are counted.
    hack = "oj g/i -j2 -d hack --hack-expected ./island_linear --hack ./island_linear './noise 20 20'"
    stress = "floodbench stress island -c ./island_linear --max-size 20 --budget 3s -j 2"
    peers, rates = [], []
    for _ in range(5):
        peers.append(run(f"timeout 5 {hack} 2>&1 || true").count("hack...") / 5)
        rates.append(int(re.findall(r"in (\d+) cases", run(stress))[0]) / 3)
    peer, ours = median(peers), median(rates)
    against = f"`oj g/i --hack -j2`, {peer:.0f} cases a second"
    yield Figure("`stress`, up to 20×20", against, f"{ours:.0f} a second, **{ours / peer:.1f}×**")


def others() -> Iterator[Figure]:
    run("floodbench generate island enclosures --size 2000 > big.in; floodbench generate island lasso > small.in")
    run("floodbench generate cheese swiss --size 2000 > melt.in; floodbench generate cheese swiss > crumb.in")
    run("floodbench verify thousand --csv small.csv; floodbench verify tiny --csv big.csv")
    folders = ("thousand", "large-island"), "1000 grids of 20×20", "every family at 2000×1999"
    grids = ("small.in", "big.in"), "20×20", "2000×2000"
    for job, line, (inputs, small, large) in (
        ("validate --strict", "validate --strict {}", folders),
        ("audit", "audit {}", folders),
        ("shrink", "shrink {} -c 'floodbench solve --solver wrong:every-diagonal' -o shrunk.in", grids),
        ("show -o a.png", "show {} -o a.png", grids),
        ("show -o a.gif", "show {} -o a.gif", (("crumb.in", "melt.in"), *grids[1:])),
        ("report -o", "report {} -o a.html", (("small.csv", "big.csv"), "3000 rows", "300,000 rows")),
    ):
        quick, slow = race(3, *(Command("floodbench " + line.format(each)) for each in inputs))
        yield Figure(f"`{job}`", "", f"{small}: {ms(quick)}; {large}: {ms(slow)}")
