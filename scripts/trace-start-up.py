#!/usr/bin/env python3
"""Remakes src/cli/start_up.ld, which lists the code that `solve` runs.

Run it when that code has moved or been renamed. It needs valgrind, and Linux on x86-64, where Rust
links with lld.
"""

import bisect
import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
COMMAND = ROOT / "target/release/floodbench"
HEADING = """\
/* Made by scripts/trace-start-up.py. The linker puts this code together, so that a short run maps
   few pages. A line that no longer matches costs a few microseconds, and does no other harm. */
"""
# In lld's map: the address, the size, the file and the name of a section of code.
MAP_LINE = re.compile(r"^ *(\w+) +\w+ +(\w+) +\d+ +(\S.*):\((\.text.*)\)$", re.MULTILINE)


class Section(NamedTuple):
    start: int
    size: int
    file: str
    name: str

    def pattern(self) -> str | None:
        """How a linker script names it, without the parts that differ from build to build."""
        if member := re.search(r"\.a\((.+)\)$", self.file):
            # valgrind hides AVX-512, so a C function for AVX stands for its later kinds too.
            kinds = re.sub(r"-avx.*", "-[ae]v*.o", member[1])
            return f"*.a:{kinds}({self.name})"
        if not self.name.startswith((".text._R", ".text.unlikely._R")):
            return None
        # Those are LLVM's suffix, each crate's hash, and references to earlier places in the name.
        name = self.name.split(".llvm.")[0]
        name = re.sub(r"Cs[0-9A-Za-z]{9,11}_", "Cs*_", name)
        name = re.sub(r"B[0-9A-Za-z]{1,2}_", "B*_", name)
        return f"*({name}*)"


def link(scratch: Path) -> list[Section]:
    """Builds the command, and returns its sections of code in the order of their addresses."""
    link_map = scratch / "map"
    build = ["cargo", "rustc", "--release", "--locked", "--bin", "floodbench"]
    subprocess.run([*build, "--", f"-Clink-arg=-Wl,-Map={link_map}"], cwd=ROOT, check=True)
    lines = MAP_LINE.findall(link_map.read_text())
    return sorted(Section(int(start, 16), int(size, 16), file, name) for start, size, file, name in lines)


def addresses_run(scratch: Path, arguments: list[str], grid: bytes) -> set[int]:
    trace = scratch / "trace"
    valgrind = ["valgrind", "--tool=callgrind", "--dump-instr=yes", "--compress-pos=no", f"--callgrind-out-file={trace}"]
    subprocess.run([*valgrind, COMMAND, *arguments], input=grid, capture_output=True, check=True)
    return {int(address, 16) for address in re.findall(r"^0x\w+", trace.read_text(), re.MULTILINE)}


def solves(scratch: Path) -> Iterator[set[int]]:
    file = scratch / "grid.in"
    for problem in ("island", "cheese", "cheese2636"):
        for size in ("9", "2000"):
            draw = [str(COMMAND), "generate", problem, "noise", "--size", size]
            grid = subprocess.run(draw, capture_output=True, check=True).stdout
            file.write_bytes(grid)
            yield addresses_run(scratch, ["solve", str(file)], b"")
            yield addresses_run(scratch, ["solve", "--problem", problem, "--solver", "fast", "--simd", "avx2"], grid)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        sections = link(Path(folder))
        addresses = set().union(*solves(Path(folder)))
    patterns: set[str] = set()
    for address in addresses:
        section = sections[bisect.bisect(sections, address, key=lambda section: section.start) - 1]
        if address - section.start in range(section.size) and (pattern := section.pattern()):
            patterns.add(pattern)
    lines = "".join(f"  {pattern}\n" for pattern in sorted(patterns))
    script = f"{HEADING}SECTIONS {{ .text.start_up : {{\n{lines}}} }} INSERT BEFORE .text;\n"
    (ROOT / "src/cli/start_up.ld").write_text(script)


if __name__ == "__main__":
    main()
