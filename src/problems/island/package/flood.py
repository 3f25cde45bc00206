#!/usr/bin/env python3
"""Island in O(cells): label the islands, then flood the sea from a corner.

The flood also passes a diagonal between two different islands, as a traveller can step on either.
An island is safe if the flood touches it.
"""

import sys
from array import array

LAND, SEA, SAFE, DANGEROUS = b"#.OX"


def label_islands(cells: bytearray, cols: int) -> "array[int]":
    """Each land cell gets the index of its island's first cell, and sea gets 0."""
    island = array("i", [0]) * len(cells)
    for first in range(len(cells)):
        if cells[first] != LAND or island[first]:
            continue
        island[first] = first
        stack = [first]
        while stack:
            cell = stack.pop()
            for side in (cell - cols, cell + cols, cell - 1, cell + 1):
                if cells[side] == LAND and not island[side]:
                    island[side] = first
                    stack.append(side)
    return island


def safe_islands(cells: bytearray, cols: int, island: "array[int]") -> bytearray:
    """Whether each island is safe, by its label."""
    is_safe = bytearray(len(cells))
    is_seen = bytearray(len(cells))
    is_seen[0] = True
    stack = [0]
    while stack:
        cell = stack.pop()
        for side in (cell - cols, cell + cols, cell - 1, cell + 1):
            if not 0 <= side < len(cells) or is_seen[side]:
                continue
            if cells[side] == SEA:
                is_seen[side] = True
                stack.append(side)
                continue
            is_safe[island[side]] = True
            across = 1 if abs(side - cell) == cols else cols
            for step in (-across, across):
                beyond = side + step
                is_between_two = island[cell + step] not in (0, island[side])
                if is_between_two and cells[beyond] == SEA and not is_seen[beyond]:
                    is_seen[beyond] = True
                    stack.append(beyond)
    return is_safe


def main() -> None:
    words = sys.stdin.buffer.read().split()
    cols = int(words[1])
    cells = bytearray().join(words[2:])
    island = label_islands(cells, cols)
    is_safe = safe_islands(cells, cols, island)
    for cell in range(len(cells)):
        if cells[cell] == LAND:
            cells[cell] = SAFE if is_safe[island[cell]] else DANGEROUS
    for start in range(0, len(cells), cols):
        print(cells[start : start + cols].decode())


main()
