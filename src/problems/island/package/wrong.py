#!/usr/bin/env python3
"""Wrong on purpose. @explanation@"""

import sys

MISTAKE = "@mistake@"


def flood(cells: bytearray, start: list[int], steps: list[int], old: int, new: int) -> list[int]:
    """Repaints the `old` cells that steps from `start` lead to, and returns them."""
    reached = list(start)
    for cell in reached:
        for step in steps:
            if 0 <= cell + step < len(cells) and cells[cell + step] == old:
                cells[cell + step] = new
                reached.append(cell + step)
    return reached


def main() -> None:
    words = sys.stdin.buffer.read().split()
    cols = int(words[1])
    cells = bytearray().join(words[2:])
    sides = [-cols, cols, -1, 1]
    diagonals = [-cols - 1, -cols + 1, cols - 1, cols + 1] if MISTAKE == "every-diagonal" else []

    sea = flood(cells, [0], sides + diagonals, ord("."), ord("~"))
    flood(cells, sea, sides, ord("#"), ord("O"))
    answer = cells.decode().replace("~", ".").replace("#", "X")
    for start in range(0, len(answer), cols):
        print(answer[start : start + cols])


main()
