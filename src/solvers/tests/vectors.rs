//! Every kind of vector against a model made of bytes, an operation at a time.

use crate::vector::{run_widest, Job, Narrow, Plain, Vector, Vectors};
use proptest::prelude::*;

type Bytes = [u8; 32];

struct Check([Bytes; 4]);

fn bytes(vector: impl Vector) -> Bytes {
    let mut bytes = [0; 32];
    vector.store(&mut bytes);
    bytes
}

fn model(byte: impl Fn(usize) -> u8) -> Bytes {
    std::array::from_fn(byte)
}

fn each_lane(bytes: Bytes, change: impl Fn(u32) -> u32) -> Bytes {
    model(|i| change(u32::from_le_bytes(bytes[i / 4 * 4..][..4].try_into().unwrap())).to_le_bytes()[i % 4])
}

impl Job for Check {
    type Output = ();

    fn run<V: Vector>(self) {
        let [a, b, ..] = self.0;
        let (x, y) = (V::load(&a), V::load(&b));
        assert_eq!(bytes(x), a);
        assert_eq!(
            bytes(V::load_halves(&a[3..], &b[9..])),
            model(|i| if i < 16 { a[i + 3] } else { b[i - 7] })
        );
        assert_eq!(bytes(V::repeat(u64::from_le_bytes(a[..8].try_into().unwrap()))), model(|i| a[i % 8]));
        assert_eq!(bytes(x.or(y)), model(|i| a[i] | b[i]));
        assert_eq!(bytes(x.and(y)), model(|i| a[i] & b[i]));
        assert_eq!(bytes(x.without(y)), model(|i| a[i] & !b[i]));
        assert_eq!(bytes(x.equal_bytes(y)), model(|i| if a[i] == b[i] { 0xFF } else { 0 }));
        // What enters a lane is not promised.
        assert_eq!(each_lane(bytes(x.shl::<1>()), |lane| lane & !1), each_lane(a, |lane| lane << 1));
        assert_eq!(each_lane(bytes(x.shr::<7>()), |lane| lane & (!0 >> 7)), each_lane(a, |lane| lane >> 7));
        assert_eq!(bytes(x.next_lanes()), model(|i| a.get(i + 4).copied().unwrap_or(0)));
        assert_eq!(bytes(x.previous_lanes()), model(|i| if i < 4 { 0 } else { a[i - 4] }));
        let centred = [0, 16].map(|half| model(|i| if (8..24).contains(&i) { a[half + i - 8] } else { 0 }));
        assert_eq!(x.centre_halves().map(bytes), centred);
        assert_eq!(x.zip_halves(y).map(bytes), [0, 16].map(|half| model(|i| [a, b][i / 16][half + i % 16])));
        let transposed = [0, 1, 2, 3].map(|j| model(|i| self.0[i % 4][i / 4 * 4 + j]));
        assert_eq!(V::transpose(self.0.map(|each| V::load(&each))).map(bytes), transposed);
        assert!(!V::repeat(0).any());
        assert!((0..32).all(|only| V::load(&model(|i| if i == only { a[0].max(1) } else { 0 })).any()));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_operation_matches_the_model(mut inputs: [Bytes; 4], alike: u32) {
        inputs[1] = model(|i| inputs[(alike >> i & 1) as usize][i]);
        run_widest(Check(inputs));
        Narrow::run(Check(inputs));
        Plain::run(Check(inputs));
    }
}

#[cfg(target_arch = "x86_64")]
#[test]
fn avx2_is_chosen_just_where_std_finds_all_that_it_needs() {
    struct Name;
    impl Job for Name {
        type Output = &'static str;

        fn run<V: Vector>(self) -> &'static str {
            std::any::type_name::<V>()
        }
    }
    let has_all = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt");
    assert_eq!(run_widest(Name).ends_with("Avx2"), has_all);
}
