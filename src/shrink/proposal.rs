//! What most passes are made of: proposals for one cell, and a sweep that tries those of every cell.

use num_bigint::BigInt;
use num_traits::{One, Signed};

use super::gate::{Candidates, Shrinker, Stop};
use super::search::Descent;
use crate::edit::{Draft, Edit};

type Steps = Box<dyn Fn(&Draft, &BigInt) -> Edit + Send + Sync>;

pub enum Proposal {
    Once(Edit),
    /// An edit that can be taken from 1 to `steps` steps. If one step works, a search finds how many do.
    /// `floor` is what the last step leaves, which tells the search where the round numbers are.
    Slide {
        steps: BigInt,
        floor: BigInt,
        edit: Steps,
    },
}

/// Collects the proposals for one cell.
#[derive(Default)]
pub struct Proposals(Vec<Proposal>);

impl Proposals {
    pub fn once(&mut self, edit: Edit) {
        self.0.push(Proposal::Once(edit));
    }

    /// A slide with few enough steps to count.
    pub fn slide(&mut self, steps: usize, edit: impl Fn(&Draft, usize) -> Edit + Send + Sync + 'static) {
        self.long_slide(steps.into(), BigInt::ZERO, move |draft, taken| edit(draft, taken.try_into().unwrap_or(steps)));
    }

    pub fn long_slide(
        &mut self,
        steps: BigInt,
        floor: BigInt,
        edit: impl Fn(&Draft, &BigInt) -> Edit + Send + Sync + 'static,
    ) {
        self.0.extend(steps.is_positive().then(|| Proposal::Slide { steps, floor, edit: Box::new(edit) }));
    }

    /// Moves several numbers, each by its own stride for each step, until the first of them would pass its origin.
    pub fn stride(&mut self, draft: &Draft, strides: impl IntoIterator<Item = (usize, BigInt)>) {
        let moves: Vec<_> =
            strides.into_iter().filter_map(|(at, stride)| Some((at, draft.number(at)?, stride))).collect();
        let Some((_, leader, stride)) = moves.first() else { return };
        let floor = if stride.abs().is_one() { leader.origin().abs() } else { BigInt::ZERO };
        self.long_slide(leader.distance() / stride.abs(), floor, move |draft, steps| {
            draft.setting(moves.iter().map(|(at, number, stride)| (*at, &number.value + stride * steps)))
        });
    }

    /// Moves numbers in step, `stride` at a time, the way that takes the first of them toward its origin.
    pub fn lower(&mut self, draft: &Draft, cells: &[usize], stride: impl Into<BigInt>) {
        if let Some(leader) = cells.first().and_then(|&at| draft.number(at)) {
            let stride = stride.into() * -leader.outward();
            self.stride(draft, cells.iter().map(|&at| (at, stride.clone())));
        }
    }

    /// Gives several cells one value.
    pub fn set_all(&mut self, draft: &Draft, cells: &[usize], value: BigInt) {
        self.once(draft.setting(cells.iter().map(|&at| (at, value.clone()))));
    }
}

/// Adds the proposals for one cell. It returns an `Option` only so that it can leave early with `?`.
pub type Propose = fn(&Draft, usize, &mut Proposals) -> Option<()>;

fn first_steps<'a>(
    draft: &'a Draft,
    proposals: impl Iterator<Item = (usize, Proposal)> + Send + 'a,
) -> Candidates<'a, (usize, Option<Proposal>)> {
    Box::new(proposals.map(|(at, proposal)| match proposal {
        Proposal::Once(edit) => ((at, None), edit),
        Proposal::Slide { ref edit, .. } => {
            let first_step = edit(draft, &BigInt::one());
            ((at, Some(proposal)), first_step)
        }
    }))
}

fn proposals_from(draft: &Draft, from: usize, propose: Propose) -> Candidates<'_, (usize, Option<Proposal>)> {
    let proposals = (from..draft.cells.len()).flat_map(move |at| {
        let mut proposals = Proposals::default();
        propose(draft, at, &mut proposals);
        proposals.0.into_iter().map(move |proposal| (at, proposal))
    });
    first_steps(draft, proposals)
}

impl Shrinker<'_> {
    /// Tries the proposals of every cell, from left to right.
    pub(super) async fn sweep(&mut self, propose: Propose) -> Result<(), Stop> {
        let mut from = 0;
        loop {
            let draft = self.draft();
            let Some(at) = self.follow(&draft, proposals_from(&draft, from, propose)).await? else { return Ok(()) };
            from = at;
        }
    }

    /// Tries proposals until one works, and says whether one did.
    pub(super) async fn propose(&mut self, draft: &Draft, Proposals(proposals): Proposals) -> Result<bool, Stop> {
        let candidates = first_steps(draft, std::iter::repeat(0).zip(proposals));
        Ok(self.follow(draft, candidates).await?.is_some())
    }

    /// Takes the first proposal that works as far as it goes, and gives its cell.
    async fn follow(
        &mut self,
        draft: &Draft,
        candidates: Candidates<'_, (usize, Option<Proposal>)>,
    ) -> Result<Option<usize>, Stop> {
        let Some((at, proposal)) = self.first_success(draft, candidates).await? else { return Ok(None) };
        if let Some(Proposal::Slide { steps, floor, edit }) = proposal {
            let start = &floor + steps;
            self.search(draft, Descent::new(floor, &start - 1, self.exchange.window), &|descent| {
                Some(edit(draft, &(&start - descent.guess())))
            })
            .await?;
        }
        Ok(Some(at))
    }
}
