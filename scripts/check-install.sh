#!/usr/bin/env bash
# Installs the committed code from a git URL and from its unpacked package, and runs the main job
# with each binary in an empty folder.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export CARGO_TARGET_DIR=$scratch/target
cd "$scratch"

cargo install --locked --git "file://$root" --root from-git

git clone --quiet "$root" clone
cargo package --locked --no-verify --manifest-path clone/Cargo.toml
mkdir unpacked
tar -xzf target/package/floodbench-*.crate -C unpacked --strip-components 1
cargo install --locked --path unpacked --root from-package

rm -rf clone unpacked
for source in git package; do
  mkdir "empty-$source"
  (cd "empty-$source" && "../from-$source/bin/floodbench" verify --recipe standard --csv verify.csv)
done
echo "Both installations run the main job."
