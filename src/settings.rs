//! What a run is asked to do.

use std::env;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use crate::error::{Result, invalid};
use crate::limits;

/// How many cases a run offers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// A whole run: stored examples, generation, targeting and shrinking.
    TestRun,
    /// One random case, with no shrinking, store or health checks, and no cap on a machine's steps.
    SingleTestCase,
}

/// Where randomness comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backend {
    /// `Urandom` under Antithesis, else `Seeded`.
    Auto,
    /// One seed, expanded.
    Seeded,
    /// A read of `/dev/urandom` for each draw, so that a fuzzer that controls the file controls the case.
    Urandom,
}

/// Which lines a run prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verbosity {
    /// None.
    Quiet,
    /// Warnings.
    Normal,
    /// Also phases and cases.
    Verbose,
    /// Also the values drawn, and each step of shrinking.
    Debug,
}

bitflags::bitflags! {
    /// A set of the phases of a run.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Phases: u32 {
        /// Reserved for a frontend's own examples.
        const EXPLICIT = 1;
        /// Replay stored failures.
        const REUSE = 2;
        /// Try new cases.
        const GENERATE = 4;
        /// Climb toward higher scores.
        const TARGET = 8;
        /// Make failures simpler. Without it a run stops at its first failure.
        const SHRINK = 16;
    }

    /// A set of the checks that end a run whose generators are not doing their job.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct HealthChecks: u32 {
        /// 50 cases were rejected before 10 were valid.
        const FILTER_TOO_MUCH = 1;
        /// 30 seconds passed before 10 cases were valid.
        const TOO_SLOW = 2;
        /// 20 cases overran before 10 were valid.
        const TEST_CASES_TOO_LARGE = 4;
        /// The simplest case overran, or used half of what a case may.
        const LARGE_INITIAL_TEST_CASE = 8;
    }
}

/// The settings of a run.
///
/// ```
/// let settings = hegel::Settings::new().test_cases(1000).seed(Some(7));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Settings {
    pub(crate) mode: Mode,
    backend: Backend,
    pub(crate) test_cases: u64,
    pub(crate) step_count: i64,
    pub(crate) verbosity: Verbosity,
    pub(crate) seed: Option<u64>,
    pub(crate) derandomize: bool,
    pub(crate) report_multiple_failures: bool,
    pub(crate) database: Option<Arc<Path>>,
    pub(crate) database_key: Option<Arc<str>>,
    pub(crate) phases: Phases,
    pub(crate) suppressed: HealthChecks,
    pub(crate) max_in_flight: usize,
    pub(crate) time_limit: Option<Duration>,
}

impl Default for Settings {
    fn default() -> Self {
        Self::new()
    }
}

impl Settings {
    /// Where examples are stored unless [`database`](Self::database) says otherwise.
    pub const DEFAULT_DATABASE: &str = ".hegel/examples";

    /// The defaults. In CI, runs are derandomized and the store is off.
    pub fn new() -> Self {
        let in_ci = in_ci();
        Settings {
            mode: Mode::TestRun,
            backend: Backend::Auto,
            test_cases: 100,
            step_count: 50,
            verbosity: Verbosity::Normal,
            seed: None,
            derandomize: in_ci,
            report_multiple_failures: true,
            database: (!in_ci).then(|| Path::new(Self::DEFAULT_DATABASE).into()),
            database_key: None,
            phases: Phases::all(),
            suppressed: HealthChecks::empty(),
            max_in_flight: 1,
            time_limit: None,
        }
    }

    /// A whole run, the default, or a single case.
    pub fn mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }

    /// Where randomness comes from. `Auto` does not undo an explicit choice.
    pub fn backend(self, backend: Backend) -> Self {
        if backend == Backend::Auto { self } else { Self { backend, ..self } }
    }

    /// How many valid cases must pass. The default is 100.
    pub fn test_cases(self, test_cases: u64) -> Self {
        Self { test_cases, ..self }
    }

    /// The most steps that a state machine runs: at least 1, and 50 by default.
    pub fn stateful_step_count(self, step_count: i64) -> Self {
        Self { step_count, ..self }
    }

    /// Which lines the run prints. The default is warnings alone.
    pub fn verbosity(self, verbosity: Verbosity) -> Self {
        Self { verbosity, ..self }
    }

    /// Fixes the seed. Without one each run takes a fresh seed.
    pub fn seed(self, seed: Option<u64>) -> Self {
        Self { seed, ..self }
    }

    /// Whether a run without a seed derives one from its key.
    pub fn derandomize(self, derandomize: bool) -> Self {
        Self { derandomize, ..self }
    }

    /// Whether to go on for a while after a failure and report each origin. On by default.
    pub fn report_multiple_failures(self, report_multiple_failures: bool) -> Self {
        Self { report_multiple_failures, ..self }
    }

    /// The folder where failures are stored. An empty path turns the store off.
    pub fn database(self, folder: impl AsRef<Path>) -> Self {
        let folder = folder.as_ref();
        Self { database: (!folder.as_os_str().is_empty()).then(|| folder.into()), ..self }
    }

    /// Names the property in the store. Without a key nothing is stored or replayed.
    pub fn database_key(self, key: Option<&str>) -> Self {
        Self { database_key: key.map(Arc::from), ..self }
    }

    /// Which phases run. The default is all.
    pub fn phases(self, phases: Phases) -> Self {
        Self { phases, ..self }
    }

    /// Which health checks are off. Each call replaces the last.
    pub fn suppress_health_checks(self, suppressed: HealthChecks) -> Self {
        Self { suppressed, ..self }
    }

    /// How many cases may be open at once: from 1, the default, to 4,096.
    pub fn max_in_flight(self, max_in_flight: usize) -> Self {
        Self { max_in_flight, ..self }
    }

    /// Ends generation after this long, if the count has not ended it. A failure found in time is still shrunk.
    pub fn time_limit(self, time_limit: Option<Duration>) -> Self {
        Self { time_limit, ..self }
    }

    /// Refuses values out of range. A run with such settings ends at once with this error.
    pub fn validate(&self) -> Result<()> {
        if self.step_count < 1 {
            return Err(invalid!("the stateful step count must be at least 1, not {}", self.step_count));
        }
        if !(1..=limits::WINDOW).contains(&self.max_in_flight) {
            return Err(invalid!("max_in_flight must be from 1 to {}, not {}", limits::WINDOW, self.max_in_flight));
        }
        Ok(())
    }

    pub(crate) fn uses_urandom(&self) -> bool {
        match self.backend {
            Backend::Auto => env::var_os("ANTITHESIS_OUTPUT_DIR").is_some(),
            backend => backend == Backend::Urandom,
        }
    }

    /// The most steps that a machine may take, or `None` if it never ends.
    pub(crate) fn step_limit(&self) -> Option<u64> {
        (self.mode == Mode::TestRun).then_some(self.step_count.max(1).unsigned_abs())
    }
}

fn in_ci() -> bool {
    const WHEN_SET: [&str; 6] =
        ["CI", "CODEBUILD_BUILD_ID", "GITLAB_CI", "HEROKU_TEST_RUN_ID", "TEAMCITY_VERSION", "bamboo.buildKey"];
    const WHEN_TRUE: [&str; 5] = ["TF_BUILD", "BUILDKITE", "CIRCLECI", "CIRRUS_CI", "GITHUB_ACTIONS"];
    // Azure Pipelines writes `True`.
    WHEN_SET.iter().any(|name| env::var_os(name).is_some())
        || WHEN_TRUE.iter().filter_map(env::var_os).any(|value| value.eq_ignore_ascii_case("true"))
}
