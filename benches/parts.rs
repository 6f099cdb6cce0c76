//! What threads, bitvec and smallvec each gain or cost: `cargo bench --bench parts`.

mod harness;

use harness::{grids, Contestant, Session, Text};
use outrun::tools::catalogue::bench_input;
use outrun::tools::parts::{self, Variant};
use outrun::tools::results::{Input, Suite};
use outrun::Workload;

fn main() {
    let mut session = Session::new(Suite::Parts);
    for side in [250, 500, 1000, 2000, 3000, 4000] {
        let text = scatter(side);
        if let Some(input) =
            compare(&mut session, &format!("scatter10 {side}x{side}"), &text, &parts::cutoffs())
        {
            input.mean_front = grids(&text).next().map(|grid| parts::mean_front(&grid));
        }
    }
    compare(&mut session, "bitset on scatter10 1000x1000", &scatter(1000), &parts::planes());
    compare(&mut session, "parallel on scatter10 4000x4000", &scatter(4000), &parts::buffers());
    session.finish();
}

fn scatter(side: usize) -> Text<'static> {
    Text::new(Box::new(move || {
        bench_input(Workload::named("scatter10").expect("it is a workload"), side, side)
    }))
}

fn compare<'a>(
    session: &'a mut Session,
    name: &str,
    text: &Text,
    variants: &[Variant],
) -> Option<&'a mut Input> {
    let contestants: Vec<_> =
        variants.iter().map(|(name, solver)| Contestant::new(name, solver.as_ref())).collect();
    session.compare(name, text, &contestants)
}
