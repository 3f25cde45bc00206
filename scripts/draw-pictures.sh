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
floodbench generate cheese swiss --size 24x36 --seed 3 --param radius=3 --param holes=20 |
  floodbench show - -o docs/pictures/melt.gif >/dev/null
