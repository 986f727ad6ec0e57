//! Figures that know how far chance could have moved them.

use serde::Serialize;

/// An interval of this many standard errors each way holds the truth 95 times in 100.
const Z_95: f64 = 1.959_964;
/// With fewer games than this behind a figure, their spread says too little about its noise.
pub const FEWEST_GAMES: u64 = 30;

/// A ratio of two counts over all batches, or a difference of such ratios.
#[derive(Clone, Debug)]
pub struct Estimate {
    pub value: f64,
    /// How far each batch pulls it. Two figures from the same deals are pulled alike, which cancels in their difference.
    pulls: Vec<f64>,
    /// The smallest denominator behind it.
    pub games: u64,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Measure {
    pub value: f64,
    /// At 95% confidence.
    pub interval: [f64; 2],
}

/// How a figure differs from the old version's.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Shift {
    pub old: f64,
    pub change: f64,
    /// A change of up to this size may be chance.
    pub noise: f64,
    pub significant: bool,
}

impl Estimate {
    /// From each batch's (numerator, denominator). `None` if there is nothing to divide by.
    pub fn ratio(batches: impl Iterator<Item = (u64, u64)>) -> Option<Self> {
        Self::mean(batches.map(|(part, of)| (part as f64, of)))
    }

    /// From each batch's (sum, games).
    pub fn mean(batches: impl Iterator<Item = (f64, u64)>) -> Option<Self> {
        let batches: Vec<_> = batches.collect();
        let (sum, games) = batches.iter().fold((0.0, 0), |totals, batch| (totals.0 + batch.0, totals.1 + batch.1));
        let value = (games > 0).then(|| sum / games as f64)?;
        let pulls = batches.iter().map(|&(part, of)| (part - value * of as f64) / games as f64);
        Some(Self { value, pulls: pulls.collect(), games })
    }

    pub fn minus(&self, other: &Self) -> Self {
        let pulls = self.pulls.iter().zip(&other.pulls).map(|(own, others)| own - others).collect();
        Self { value: self.value - other.value, pulls, games: self.games.min(other.games) }
    }

    fn standard_error(&self) -> f64 {
        let batches = self.pulls.len() as f64;
        (self.pulls.iter().map(|pull| pull * pull).sum::<f64>() * batches / (batches - 1.0).max(1.0)).sqrt()
    }

    pub fn measure(&self) -> Measure {
        let margin = Z_95 * self.standard_error();
        Measure { value: self.value, interval: [self.value - margin, self.value + margin] }
    }

    /// For a share of games: Wilson's interval, which holds near 0 and 1 and for few games.
    pub fn as_share(&self) -> Measure {
        let (share, games) = (self.value, self.games as f64);
        let weight = Z_95 * Z_95 / games;
        let middle = (share + weight / 2.0) / (1.0 + weight);
        let margin = Z_95 * ((share * (1.0 - share) + weight / 4.0) / games).sqrt() / (1.0 + weight);
        Measure { value: share, interval: [(middle - margin).clamp(0.0, share), (middle + margin).clamp(share, 1.0)] }
    }

    /// One of `compared` figures. Chance alone makes any of them significant 1 time in 20 at most (Bonferroni).
    pub fn since(&self, old: &Self, compared: usize) -> Shift {
        let change = self.minus(old);
        let noise = normal_quantile(0.025 / compared.max(1) as f64) * change.standard_error();
        let significant = change.games >= FEWEST_GAMES && change.value.abs() > noise;
        Shift { old: old.value, change: change.value, noise, significant }
    }
}

/// The z that leaves `tail` above it, to within 0.0005 (Abramowitz and Stegun, 26.2.23).
fn normal_quantile(tail: f64) -> f64 {
    let t = (-2.0 * tail.ln()).sqrt();
    t - (2.515_517 + t * (0.802_853 + t * 0.010_328)) / (1.0 + t * (1.432_788 + t * (0.189_269 + t * 0.001_308)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn coin(rng: &mut fastrand::Rng, chance: f64) -> Estimate {
        Estimate::ratio((0..200).map(|_| ((0..5).filter(|_| rng.f64() < chance).count() as u64, 5))).unwrap()
    }

    #[test]
    fn intervals_match_the_tables() {
        let [low, high] = Estimate::ratio([(81, 263)].into_iter()).unwrap().as_share().interval;
        assert!((low - 0.2553).abs() < 1e-4 && (high - 0.3662).abs() < 1e-4, "{low} {high}");
        assert!((normal_quantile(0.025) - 1.96).abs() < 1e-3 && (normal_quantile(0.0005) - 3.2905).abs() < 1e-3);
    }

    #[test]
    fn chance_passes_for_a_change_one_time_in_twenty() {
        let rng = &mut fastrand::Rng::with_seed(1);
        let mut alarms = |new| (0..400).filter(|_| coin(rng, new).since(&coin(rng, 0.5), 1).significant).count();
        assert!((10..=32).contains(&alarms(0.5)));
        assert!(alarms(0.6) > 390);
    }
}
