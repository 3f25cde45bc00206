#!/usr/bin/env python3
"""Checks that an input has exactly the form that the statement promises. Exit code 42 accepts it."""

import re
import sys

MIN_SIDE = @min_side@
MAX_ROWS = @max_rows@
MAX_COLS = @max_cols@
EMPTY = b"@empty@"
FILLED = b"@filled@"
SEPARATOR = b"@separator@"

ACCEPTED = 42
REJECTED = 43


def require(holds: object, rule: str) -> None:
    if not holds:
        print(rule, file=sys.stderr)
        sys.exit(REJECTED)


def main() -> None:
    header = sys.stdin.buffer.readline()
    is_two_numbers = re.fullmatch(rb"[1-9][0-9]{0,9} [1-9][0-9]{0,9}\n", header)
    require(is_two_numbers, "line 1 must be exactly `ROWS COLS`")
    rows, cols = map(int, header.split())
    require(MIN_SIDE <= rows <= MAX_ROWS, f"there must be {MIN_SIDE} to {MAX_ROWS} rows")
    require(MIN_SIDE <= cols <= MAX_COLS, f"there must be {MIN_SIDE} to {MAX_COLS} columns")

    empty_row = SEPARATOR.join([EMPTY] * cols) + b"\n"
    has_filled = False
    for row in range(rows):
        line = sys.stdin.buffer.readline()
        place = f"line {row + 2}"
        require(line.replace(FILLED, EMPTY) == empty_row, f"{place} must be exactly {cols} cells")
        border = line if row in (0, rows - 1) else line[:1] + line[-2:]
        require(FILLED not in border, f"{place}: the outermost cells must be empty")
        has_filled = has_filled or FILLED in line
    require(has_filled, "at least one cell must be filled")
    require(not sys.stdin.buffer.read(1), "nothing may follow the last row")
    sys.exit(ACCEPTED)


main()
