//! Finding the best value along one axis in few probes.
//!
//! Most scores are a distance or a squared distance from some goal, or just grow toward a bound. Three probes
//! around a peak place it exactly in the first two cases, and halving takes care of the rest.

/// More probes than this are better spent on another axis.
const MOST_PROBES: usize = 12;

/// Positions are offsets from the starting value.
pub struct LineSearch {
    /// In order of position, each with its score.
    probes: Vec<(f64, f64)>,
    low: f64,
    high: f64,
    first_step: f64,
    is_whole: bool,
}

impl LineSearch {
    /// `size` is the magnitude of the starting value.
    pub fn new(score: f64, low: f64, high: f64, size: f64, is_whole: bool) -> Self {
        let first_step = ((high - low) / 4.0).min((size / 2.0).max(1e6_f64.min(high - low) / 4.0));
        LineSearch {
            probes: vec![(0.0, score)],
            low,
            high,
            first_step: if is_whole { first_step.max(1.0) } else { first_step },
            is_whole,
        }
    }

    /// A position that gave no score counts as the worst.
    pub fn learn(&mut self, position: f64, score: Option<f64>) {
        let place = self.probes.partition_point(|probe| probe.0 < position);
        self.probes.insert(place, (position, score.unwrap_or(f64::NEG_INFINITY)));
    }

    pub fn next(&self) -> Option<f64> {
        let count = self.probes.len();
        let best = (0..count).max_by(|&a, &b| self.probes[a].1.total_cmp(&self.probes[b].1))?;
        let ((at, score), is_flat) = (self.probes[best], self.probes.iter().all(|probe| probe.1 == self.probes[0].1));
        let least_step = if self.is_whole { 1.0 } else { self.first_step * 1e-9 };
        let guesses = match (best.checked_sub(1).map(|left| self.probes[left]), self.probes.get(best + 1).copied()) {
            _ if count > MOST_PROBES || (is_flat && count > 2) => return None,
            (None, None) => vec![if self.high > -self.low { self.first_step } else { -self.first_step }],
            (Some((neighbour, _)), None) | (None, Some((neighbour, _))) => {
                let growth = 2f64.powi((count * count) as i32 / 2 - 2);
                vec![at + (at - neighbour) * growth, at + least_step.copysign(neighbour - at)]
            }
            (Some(left), Some(right)) => {
                let wider = if at - left.0 > right.0 - at { left.0 } else { right.0 };
                let peak = [parabola_peak, tent_peak][count % 2](left, (at, score), right);
                let is_usable = peak > left.0 && peak < right.0 && !(count > 6 && count.is_multiple_of(3));
                vec![if is_usable { peak } else { at.midpoint(wider) }, at + least_step, at - least_step]
            }
        };
        let allowed = guesses
            .into_iter()
            .map(|guess| if self.is_whole { guess.round() } else { guess }.clamp(self.low, self.high));
        allowed.into_iter().find(|&guess| guess.is_finite() && self.probes.iter().all(|probe| probe.0 != guess))
    }
}

type Probe = (f64, f64);

/// Where two lines of opposite slope through the probes meet.
fn tent_peak(left: Probe, best: Probe, right: Probe) -> f64 {
    let (rise, fall) = ((best.1 - left.1) / (best.0 - left.0), (best.1 - right.1) / (right.0 - best.0));
    let (from, to) = if rise > fall { (best, right) } else { (left, best) };
    from.0.midpoint(to.0) + (to.1 - from.1) / (2.0 * rise.max(fall))
}

fn parabola_peak(left: Probe, best: Probe, right: Probe) -> f64 {
    let (one, other) = ((best.0 - left.0) * (best.1 - right.1), (best.0 - right.0) * (best.1 - left.1));
    best.0 - ((best.0 - left.0) * one - (best.0 - right.0) * other) / (2.0 * (one - other))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn probes_to_reach(goal: f64, score: impl Fn(f64) -> f64) -> Option<usize> {
        let mut search = LineSearch::new(score(0.0), -50_000.0, 950_000.0, 50_000.0, true);
        std::iter::from_fn(|| search.next().inspect(|&position| search.learn(position, Some(score(position)))))
            .position(|at| at == goal)
    }

    #[test]
    fn distances_and_slopes_take_a_handful_of_probes() {
        assert!(probes_to_reach(123_456.0, |x| -(x - 123_456.0).abs()).is_some_and(|probes| probes < 6));
        assert!(probes_to_reach(654_321.0, |x| -(x - 654_321.0).powi(2)).is_some_and(|probes| probes < 6));
        assert!(probes_to_reach(950_000.0, |x| x).is_some_and(|probes| probes < 4));
    }
}
