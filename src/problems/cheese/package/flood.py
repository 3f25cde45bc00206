#!/usr/bin/env python3
"""Cheese in O(cells): one flood that goes on from hour to hour, and counts each cell's contacts."""

import sys

# The number on Baekjoon: 2638, or 2636 for the Cheese that one side of air melts.
PROBLEM = 2638
SIDES_TO_MELT = 1 if PROBLEM == 2636 else 2
CHEESE = ord("1")


def main() -> None:
    cols = int(sys.stdin.buffer.readline().split()[1])
    cells = sys.stdin.buffer.read().translate(None, b" \r\n")
    # A cell needs this many more contacts to become outside air.
    needs = bytearray(SIDES_TO_MELT if cell == CHEESE else 1 for cell in cells)

    needs[0] = 0
    flood = [0]
    hours = 0
    last_melted = 0
    while True:
        melting: list[int] = []
        while flood:
            cell = flood.pop()
            for side in (cell - cols, cell + cols, cell - 1, cell + 1):
                if 0 <= side < len(cells) and needs[side]:
                    needs[side] -= 1
                    if not needs[side]:
                        (melting if cells[side] == CHEESE else flood).append(side)
        if not melting:
            break
        hours += 1
        last_melted = len(melting)
        flood = melting

    print(hours)
    if PROBLEM == 2636:
        print(last_melted)


main()
