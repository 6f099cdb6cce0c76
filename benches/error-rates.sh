#!/usr/bin/env bash
# How often `--baseline` is wrong on a busy machine. Usage: benches/error-rates.sh [RUNS]
#
# It makes a crate of its own under target/, whose solver `mine` solves each grid ten
# times in the baseline and eleven times afterwards. `lockstep` is the unchanged code.
set -euo pipefail
runs=${1:-20}
root=$(cd "$(dirname "$0")/.." && pwd)
crate=$root/target/error-rates
mkdir -p "$crate/benches"
cd "$crate"
cp "$root/Cargo.lock" .

cat >Cargo.toml <<'END'
[package]
name = "error-rates"
edition = "2021"

[dependencies]
outrun = { path = "../..", default-features = false, features = ["bench"] }

[[bench]]
name = "mine"
harness = false

[workspace]
END

write_solver() {
  cat >benches/mine.rs <<END
struct Mine;

impl outrun::Solver for Mine {
    fn name(&self) -> &str {
        "mine"
    }

    fn solve(&self, grid: &outrun::Grid) -> Option<outrun::Escape> {
        (0..$1).fold(None, |_, _| std::hint::black_box(outrun::solve(grid)))
    }
}

fn main() {
    outrun::bench::run(&[&Mine]);
}
END
  cargo bench --quiet --no-run
}

# Keeps a core busy for 1 to 4 seconds, then rests as long, until this script ends.
make_noise() {
  while kill -0 $$ 2>/dev/null; do
    local end=$((SECONDS + 1 + RANDOM % 4))
    while ((SECONDS < end)); do :; done
    sleep $((1 + RANDOM % 4))
  done
}

readonly FOUR_BY_TWO='^(hall|scatter25|rooms|maze-braided)/(mine|lockstep)$'
write_solver 10
cargo bench --quiet -- --quick --save-baseline ten "$FOUR_BY_TWO" >/dev/null 2>&1
write_solver 11
make_noise &
trap 'kill %1' EXIT

start=$SECONDS
for ((run = 1; run <= runs; run++)); do
  echo "comparison $run of $runs" >&2
  cargo bench --quiet -- --baseline ten "$FOUR_BY_TWO" 2>/dev/null | sed -n '/^Against the baseline/,$p'
done >verdicts.txt
echo "One comparison took $(((SECONDS - start) / runs)) s."
awk '$2 == "mine" || $2 == "lockstep" {
  kind = ($2 == "mine" ? "10% more work" : "unchanged") ($1 == "overall" ? ", overall" : ", on one input")
  all[kind]++
  right[kind] += ($7 == ($2 == "mine" ? "slower" : "same"))
} END { for (kind in all) print kind ": right in " right[kind] " of " all[kind] }' verdicts.txt | sort

start=$SECONDS
cargo bench --quiet 2>/dev/null >full.txt
echo "A full run took $((SECONDS - start)) s. The same parsing, in ms:"
# The last two times in a row are the yardsticks'.
grep -E '^ (open|hall|scatter10|scatter38|snake-rows) ' full.txt |
  awk '{ last = NF; while ($last !~ /%$/) last--; print "  " $1, $(last - 3) }'
