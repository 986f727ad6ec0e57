//! Numbers of about five digits. PDF has no exponents, and `format!` would take a third of the time.

use std::sync::LazyLock;

/// Four bytes, and how many of them count. A copy of a fixed length needs no call.
type Short = ([u8; 4], usize);

/// Each number below 1000 as the whole part of a coordinate, and as its thousandths.
static PARTS: LazyLock<[(Short, Short); 1000]> = LazyLock::new(|| {
    std::array::from_fn(|number| {
        let [a, b, c] = [100, 10, 1].map(|place| b'0' + (number / place % 10) as u8);
        let decimals = [a, b, c].iter().rposition(|digit| *digit != b'0').map_or(0, |last| last + 2);
        (if number < 100 { ([b, c, 0, 0], 2) } else { ([a, b, c, 0], 3) }, ([b'.', a, b, c], decimals))
    })
});

pub fn numbers(all: &[f64]) -> String {
    let mut text = Vec::new();
    all.iter().for_each(|&number| write_number(&mut text, number));
    String::from_utf8(text).unwrap_or_default()
}

/// With a space after it.
pub fn write_number(out: &mut Vec<u8>, number: f64) {
    let size = number.abs().min(1e9);
    match size {
        // Nine in ten are such.
        10.0..999.0 => {
            let thousandths = (size * 1e3 + 0.5) as u32 as usize;
            let sign = (*b"-   ", usize::from(number < 0.0));
            for (bytes, length) in [sign, PARTS[thousandths / 1000].0, PARTS[thousandths % 1000].1] {
                let end = out.len() + length;
                out.extend_from_slice(&bytes);
                out.truncate(end);
            }
        }
        10.0.. => write_fixed::<1000>(out, size, number < 0.0),
        0.1.. => write_fixed::<100_000>(out, size, number < 0.0),
        _ => write_fixed::<1_000_000_000>(out, size, number < 0.0),
    }
    out.push(b' ');
}

/// To the nearest of so many `STEPS` in one.
fn write_fixed<const STEPS: u64>(out: &mut Vec<u8>, size: f64, is_negative: bool) {
    let steps = (size * STEPS as f64 + 0.5) as u64;
    let (whole, mut fraction) = (steps / STEPS, steps % STEPS);
    out.extend((is_negative && steps > 0).then_some(b'-'));
    if whole > 0 || fraction == 0 {
        write_whole(out, whole);
    }
    out.extend((fraction > 0).then_some(b'.'));
    while fraction > 0 {
        out.push(b'0' + (fraction * 10 / STEPS) as u8);
        fraction = fraction * 10 % STEPS;
    }
}

fn write_whole(out: &mut Vec<u8>, number: u64) {
    if number >= 10 {
        write_whole(out, number / 10);
    }
    out.push(b'0' + (number % 10) as u8);
}

#[cfg(test)]
mod tests {
    use super::numbers;

    #[test]
    fn numbers_are_short_and_have_no_exponent() {
        let written = numbers(&[0.0, -1e-12, 1.0, -0.5, 120.0, 12.34567, 0.000_012_5, 1e30]);
        assert_eq!(written, "0 0 1 -.5 120 12.346 .0000125 1000000000 ");
    }

    #[test]
    fn every_coordinate_reads_back() {
        for thousandths in (-1_100_000..1_100_000).step_by(7) {
            let number = f64::from(thousandths) / 1000.0;
            assert_eq!(numbers(&[number]).trim_end().parse(), Ok(number));
        }
    }
}
