#!/usr/bin/env bash
# Redraws the pictures in docs/.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo build --release --locked
PATH=$PWD/target/release:$PATH
mkdir -p docs/pictures

for family in $(floodbench list families | sed -nE 's/^([a-z-]+)  .*/\1/p'); do
  for problem in island cheese; do
    floodbench generate "$problem" "$family" --size 36x54 |
      floodbench show - -o "docs/pictures/$problem-$family.png" >/dev/null
  done
done
# Exit code 1 is the wrong answer that the picture shows.
floodbench generate island enclosures --size 24x48 --seed 5 |
  floodbench show - --program docs/examples/mine.rs -o docs/pictures/wrong.png >/dev/null || [ $? = 1 ]
floodbench generate cheese swiss --size 24x36 --seed 3 --param radius=3 --param holes=20 |
  floodbench show - -o docs/pictures/melt.gif >/dev/null
