//! Floats that are not whole. Whole ones are numbers like any other.

use super::gate::{Shrinker, Stop};
use super::proposal::Proposals;
use crate::choice::{fraction_bits, round_to_bits};
use crate::edit::{Draft, Edit};

fn setting(draft: &Draft, cells: &[usize], value: f64) -> Edit {
    Edit::by(|edit| cells.iter().for_each(|&at| draft.set_float(at, value, edit)))
}

/// Rounds a float to fewer binary digits, and then lowers it at that coarseness: `7.3` becomes `1.5`.
pub async fn coarsen_floats(shrinker: &mut Shrinker<'_>) -> Result<(), Stop> {
    shrinker
        .sweep(|draft, at, proposals| {
            let (value, range) = draft.float(at).filter(|_| draft.is_busy(at))?;
            let is_equal = |&other: &usize| draft.float(other).is_some_and(|(its, _)| its.to_bits() == value.to_bits());
            let equals: Vec<usize> =
                draft.busy_in(at..draft.cells.len()).iter().copied().take(64).filter(is_equal).collect();
            propose_shift(draft, at, value, proposals);
            for cells in [equals.clone(), vec![at]].into_iter().take(equals.len().min(2)) {
                let simpler = match value {
                    _ if value.is_nan() => {
                        vec![1.0, range.largest(), f64::INFINITY, f64::NEG_INFINITY, f64::NAN, value.abs()]
                    }
                    _ if value.is_infinite() => vec![1.0, value.abs(), range.largest().copysign(value)],
                    _ if value.fract() == 0.0 => vec![-0.0; usize::from(value == -1.0)],
                    _ => vec![value.trunc(), value.trunc() + value.signum(), 0.5, value.abs()],
                };
                simpler
                    .into_iter()
                    .filter(|&simpler| range.contains(simpler))
                    .for_each(|simpler| proposals.once(setting(draft, &cells, simpler)));

                let bits = if value.is_finite() { fraction_bits(value) } else { 0 };
                for round in [f64::ceil, f64::floor].into_iter().take(2 * usize::from(bits > 1)) {
                    let cells = cells.clone();
                    proposals.slide(bits as usize, move |draft, fewer| {
                        setting(
                            draft,
                            &cells,
                            range.nearest(round_to_bits(value.abs(), bits - fewer as u32, round).copysign(value)),
                        )
                    });
                }
                // Steps that keep the last digit, and whole steps, which keep all of the fraction.
                for stride in [2f64.powi(1 - bits as i32), 1.0]
                    .into_iter()
                    .take(bits.min(2) as usize)
                    .filter(|stride| stride.is_normal())
                {
                    let (cells, room) = (cells.clone(), value.abs() - range.nearest(0.0).abs());
                    proposals.long_slide(((room / stride) as u64).into(), 0.into(), move |draft, steps| {
                        setting(
                            draft,
                            &cells,
                            value - (u64::try_from(steps).unwrap_or(0) as f64 * stride).copysign(value),
                        )
                    });
                }
            }
            Some(())
        })
        .await
}

/// Keeps the gap to the next float, where one of the two is not whole: `(5.0, 4.75)` becomes `(1.0, 0.75)`.
fn propose_shift(draft: &Draft, at: usize, value: f64, proposals: &mut Proposals) -> Option<()> {
    let (other, its) =
        draft.busy_in(draft.after(at)).iter().take(4).find_map(|&other| Some((other, draft.float(other)?.0)))?;
    let has_fraction = value.fract() != 0.0 || its.fract() != 0.0;
    (has_fraction && value.abs() < 1e15 && draft.busy.len() <= 8).then(|| {
        proposals.slide(value.abs() as usize, move |draft, steps| {
            let shift = (steps as f64).copysign(value);
            Edit::by(|edit| {
                [(at, value), (other, its)].into_iter().for_each(|(at, value)| draft.set_float(at, value - shift, edit))
            })
        })
    })
}
