#!/usr/bin/env bash
# Split `floodbench verify` over a Slurm job array, one shard for each task, then merge:
#
#   sbatch --array=1-8 scripts/slurm-verify.sh OUT_DIR --recipe standard [more verify arguments]
#   floodbench report OUT_DIR/shard-*.csv
#
# Every node needs `floodbench` on its PATH and must see OUT_DIR. Task K does shard K; in an array
# that starts at 0, task 0 does the last one. `sbatch --cpus-per-task` sets the threads. A requeued
# task goes on where it stopped. To run only a lost task again, give the size of the whole split:
#
#   FLOODBENCH_SHARDS=8 sbatch --array=3 scripts/slurm-verify.sh OUT_DIR --recipe standard
#
#SBATCH --job-name=floodbench
#SBATCH --requeue
#SBATCH --open-mode=append
set -euo pipefail

die() {
  echo "slurm-verify.sh: $*" >&2
  exit 2
}

[[ -n ${SLURM_ARRAY_TASK_ID:-} && $# -ge 2 && $1 != -* ]] ||
  die "usage: sbatch --array=1-N slurm-verify.sh OUT_DIR VERIFY_ARGUMENTS..."
out=$1
shift

first=${SLURM_ARRAY_TASK_MIN:?} last=${SLURM_ARRAY_TASK_MAX:?}
shards=${FLOODBENCH_SHARDS:-}
if [[ -z $shards ]]; then
  # Taking part of a split for a whole one would put other grids into the shards' files.
  shards=$SLURM_ARRAY_TASK_COUNT
  ((shards > 1 && first <= 1 && last - first + 1 == shards)) ||
    die "this array is not a whole split (1-N or 0 to N-1); set FLOODBENCH_SHARDS to N"
fi
[[ $shards =~ ^[1-9][0-9]*$ ]] || die "FLOODBENCH_SHARDS is '$shards', not a number from 1 up"
((last <= shards && last - first < shards)) || die "tasks $first to $last do not fit $shards shards"
shard=$((SLURM_ARRAY_TASK_ID == 0 ? shards : SLURM_ARRAY_TASK_ID))

mkdir -p -- "$out"
exec floodbench verify --shard "$shard/$shards" -j "${SLURM_CPUS_PER_TASK:-1}" \
  --csv "$out/shard-$shard.csv" --resume "$@"
