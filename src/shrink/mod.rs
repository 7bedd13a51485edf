//! Making a failure simpler in few calls of the body. `docs/shrinking.md` lists the passes.
//!
//! A pass only proposes edits. The gate runs them, and owns the order, the cache, the deadline and the best case.

mod branches;
mod characters;
mod compensating;
mod counted;
mod dates;
mod deleting;
mod floats;
mod gate;
mod irregular;
mod lowering;
mod moving;
mod pairs;
mod proposal;
mod search;

use std::time::Duration;

pub use self::gate::{Memory, Shrinker, Stop};
use crate::settings::Verbosity;

/// How long a run shrinks for, over all of its failures.
pub const TIME_LIMIT: Duration = Duration::from_secs(5 * 60);

/// Declares the passes in the order in which they run.
macro_rules! passes {
    ($($stage:ident: $($module:ident::$pass:ident),+;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[expect(non_camel_case_types, reason = "a pass has the name of its function")]
        enum Pass { $($($pass),+),+ }

        $(const $stage: &[Pass] = &[$(Pass::$pass),+];)+

        impl Pass {
            async fn run(self, shrinker: &mut Shrinker<'_>) -> Result<(), Stop> {
                match self { $($(Pass::$pass => $module::$pass(shrinker).await),+),+ }
            }
        }
    };
}

passes! {
    // These do nearly all of the work, shape before values.
    CHEAP: lowering::blank_everything, deleting::delete_from_twins, deleting::delete_parts, branches::hoist_children,
        moving::join_lists, lowering::blank_values, lowering::relabel_values, floats::coarsen_floats,
        lowering::lower_numbers, moving::sort_elements;
    // Each of these gets past one kind of dead end.
    JOINT: deleting::drop_discarded, pairs::shift_pairs, pairs::pour_pairs, moving::move_elements_right,
        moving::swap_parts, branches::change_branches, compensating::delete_together, counted::shorten_counted_lists,
        characters::replace_characters, dates::simplify_dates, irregular::lower_irregular_numbers,
        pairs::trade_values,
        pairs::borrow_from_digits, branches::raise_to_shorten, branches::reshape_trees;
}

/// What each pass has cost in calls and won in improvements.
#[derive(Default)]
struct Ledger([(u64, u64); CHEAP.len() + JOINT.len()]);

impl Shrinker<'_> {
    /// Runs the passes until none of them improves the case.
    pub async fn shrink(&mut self) -> Result<(), Stop> {
        let mut ledger = Ledger::default();
        let ending = self.run_to_fixed_point(&mut ledger).await;
        self.exchange
            .log
            .line(Verbosity::Debug, format_args!("{:<26}{:>8}{:>14}", "Shrink pass", "calls", "improvements"));
        for (pass, (calls, wins)) in CHEAP.iter().chain(JOINT).zip(ledger.0).filter(|(_, (calls, _))| *calls > 0) {
            self.exchange.log.line(Verbosity::Debug, format_args!("{:<26}{calls:>8}{wins:>14}", format!("{pass:?}")));
        }
        ending
    }

    /// The cheap passes run once after each change, and not until they stall: two numbers that hold each other
    /// back would creep down for ever, where a joint pass moves them at once.
    async fn run_to_fixed_point(&mut self, ledger: &mut Ledger) -> Result<(), Stop> {
        let mut last_seen = [None; CHEAP.len() + JOINT.len()];
        while last_seen.iter().any(|&seen| seen != Some(self.version)) {
            for &joint in JOINT {
                for &pass in CHEAP.iter().chain([&joint]) {
                    if last_seen[pass as usize].replace(self.version) != Some(self.version) {
                        self.run_pass(pass, ledger).await?;
                    }
                }
                self.is_first_round = false;
            }
        }
        Ok(())
    }

    async fn run_pass(&mut self, pass: Pass, Ledger(ledger): &mut Ledger) -> Result<(), Stop> {
        let before = self.exchange.counts;
        let ending = pass.run(self).await;
        let after = self.exchange.counts;
        let (calls, wins) = (after.shrink_attempts - before.shrink_attempts, after.shrinks - before.shrinks);
        if calls > 0 {
            tracing::debug!(?pass, calls, improvements = wins, "ran a shrink pass");
            self.exchange.log.line(Verbosity::Debug, format_args!("Ran {pass:?}: {calls} calls, {wins} improvements"));
        }
        ledger[pass as usize] = (ledger[pass as usize].0 + calls, ledger[pass as usize].1 + wins);
        ending
    }
}
