#!/usr/bin/env python3
"""Wrong on purpose. @explanation@"""

import sys
from collections import Counter

MISTAKE = "@mistake@"
# The number on Baekjoon: 2638, or 2636 for the Cheese that one side of air melts.
PROBLEM = 2638
SIDES_TO_MELT = 1 if PROBLEM == 2636 else 2


def first_air(air: set[int], steps: list[int]) -> list[int]:
    """The only air that ever melts cheese, apart from the melted cheese itself."""
    if MISTAKE == "holes-count":
        return list(air)
    reached = [0]
    unseen = air - {0}
    for cell in reached:
        for side in (cell + step for step in steps):
            if side in unseen:
                unseen.remove(side)
                reached.append(side)
    return reached


def main() -> None:
    words = sys.stdin.read().split()
    cols = int(words[1])
    steps = [-cols, cols, -1, 1]
    air = {cell for cell, word in enumerate(words[2:]) if word == "0"}
    cheese = set(range(len(words) - 2)) - air

    contacts: Counter[int] = Counter()
    new_air = first_air(air, steps)
    hours = 0
    while True:
        touched = [cell + step for cell in new_air for step in steps if cell + step in cheese]
        contacts.update(touched)
        melting = {cell for cell in touched if contacts[cell] >= SIDES_TO_MELT}
        if not melting:
            break
        hours += 1
        cheese -= melting
        new_air = list(melting)

    print(hours)
    if PROBLEM == 2636:
        print(len(new_air) if hours else 0)


main()
