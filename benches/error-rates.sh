#!/usr/bin/env bash
# How often a verdict or a star is wrong on a busy machine. It needs jq. Usage: benches/error-rates.sh [RUNS]
#
# It makes a crate of its own under target/, whose solver `mine` solves each grid ten
# times in the baseline and eleven times afterwards. `lockstep` is the unchanged code.
# `left` and `right` are two copies of one solver, so neither should get a star by itself.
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
autobenches = false

[dependencies]
outrun = { path = "../..", default-features = false, features = ["bench"] }

[[bench]]
name = "mine"
harness = false

[workspace]
END
sed -n '/^\[profile.bench.package\]/,/^$/p' "$root/starter/Cargo.toml" >>Cargo.toml
for side in left right; do
  sed "s/use crate::/use outrun::/; s/\"queue\"/\"$side\"/" "$root/src/solvers/queue.rs" >"benches/$side.rs"
done

write_solver() {
  cat >benches/mine.rs <<END
mod left;
mod right;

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
    outrun::bench::run(&[&Mine, &left::Queue, &right::Queue]);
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
  said=$(OUTRUN_FAIL_IF_SLOWER=1 OUTRUN_JSON=run.json cargo bench --quiet -- --baseline ten "$FOUR_BY_TWO" 2>&1) || true
  jq -r '.overall[] | select(.program == "lockstep")
    | "lockstep, at the gate: \(if .verdict == "slower" or (.verdict == "unclear" and .high > 1.1) then "fails" else "passes" end)"' run.json
  [[ $said != *"at the cap"* ]] || echo "the timing reached its cap"
  jq -r '(.changes[] | "\(.program), on one input: \(.verdict)"),
    (.overall[] | select(.program != "all solvers") | "\(.program), overall: \(.verdict)")' run.json
done >verdicts.txt
echo "One comparison took $(((SECONDS - start) / runs)) s. The verdicts:"
sort verdicts.txt | uniq -c

for flag in --quick --noplot; do
  for ((run = 1; run <= runs / 2; run++)); do
    cargo bench --quiet -- "$flag" '/(left|right)$' 2>/dev/null
  done | awk -v flag="$flag" '/^[a-z][^ ]* +[0-9.]+[*?]? +[0-9.]+[*?]?$/ { all++; lone += gsub(/[*?]/, "") == 1 }
    END { print "Two copies of one solver, with " flag ": a lone star on " lone " of " all " inputs" }'
done

start=$SECONDS
OUTRUN_JSON=run.json cargo bench --quiet -- --skip /left --skip /right >/dev/null 2>&1
echo "A full run took $((SECONDS - start)) s. The same parsing, in ms:"
jq -r '.inputs[] | select(.name | IN("open", "hall", "scatter10", "scatter38", "snake-rows"))
  | "  \(.name) \(.timings[] | select(.program == "(parse only)").batches | add / length / 1e3 | round / 1e3)"' run.json
