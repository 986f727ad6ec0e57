//! Gives libFuzzer the target that FUZZ_TARGET names. See docs/fuzzing.md.

#![no_main]

use std::sync::LazyLock;

use cardwright::fuzzing::TARGETS;
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

/// Changes at random seldom make these.
const EXTREMES: &str = "0 -1 1 0.0001 1e-30 0.5 -500 99 255 256 999 5000 -5000 65535 65536 99999 1048576 2147483647 \
                        4294967295 4294967296 9223372036854775807 18446744073709551615 1e30 1e308 nan inf";

static TARGET: LazyLock<fn(&[u8])> = LazyLock::new(|| {
    // On one thread, the same input always takes the same path.
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().expect("no work has begun");
    let wanted = std::env::var("FUZZ_TARGET").unwrap_or_default();
    TARGETS.iter().find(|(name, _)| *name == wanted).expect("FUZZ_TARGET names a target").1
});

fuzz_target!(|bytes: &[u8]| TARGET(bytes));

fuzz_mutator!(|buffer: &mut [u8], size: usize, most: usize, seed: u32| {
    let mut random = fastrand::Rng::with_seed(seed.into());
    let changed = random.bool().then(|| with_an_extreme(&buffer[..size], &mut random)).flatten();
    match changed.filter(|changed| changed.len() <= most) {
        Some(changed) => {
            buffer[..changed.len()].copy_from_slice(&changed);
            changed.len()
        }
        None => fuzzer_mutate(buffer, size, most),
    }
});

/// Replaces one of the numbers in `bytes`.
fn with_an_extreme(bytes: &[u8], random: &mut fastrand::Rng) -> Option<Vec<u8>> {
    let in_number = |byte: &u8| byte.is_ascii_digit() || *byte == b'.';
    let digit = random.choice((0..bytes.len()).filter(|&at| bytes[at].is_ascii_digit()).collect::<Vec<_>>())?;
    let start = digit - bytes[..digit].iter().rev().take_while(|byte| in_number(byte)).count();
    let end = digit + bytes[digit..].iter().take_while(|byte| in_number(byte)).count();
    let extreme = random.choice(EXTREMES.split(' ').collect::<Vec<_>>())?;
    Some([&bytes[..start], extreme.as_bytes(), &bytes[end..]].concat())
}
