//! Saved examples. `docs/formats.md` describes the files.
//!
//! sled holds the examples, but it serves one process at a time and is slow to open. So a save first lands as a
//! small pending file, and a run that has any opens sled once, under our own lock, to move them in. Each merge also
//! leaves a snapshot of each example, which is what a run reads when sled is out of reach.

mod database;
mod files;
mod record;

use std::io;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

pub use self::record::Example;

use self::files::Folder;
use self::record::Change;
use crate::output::Log;

/// Something went wrong at this path.
struct Trouble(PathBuf, io::Error);

/// Names the path in an error.
trait At<T> {
    fn at(self, path: &Path) -> Result<T, Trouble>;
}

impl<T> At<T> for io::Result<T> {
    fn at(self, path: &Path) -> Result<T, Trouble> {
        self.map_err(|cause| Trouble(path.into(), cause))
    }
}

/// One run's view of one key's examples. Trouble is a warning, and never an error.
pub struct Store {
    folder: Folder,
    /// The fingerprints of the examples that this run loaded, which its own findings supersede.
    loaded: FxHashMap<String, u64>,
    /// Sets this run's pending files apart from those of others. It is made at the first save.
    writer: Option<String>,
    has_warned: bool,
}

impl Store {
    /// Touches no file.
    pub fn new(root: &Path, key: &str) -> Self {
        // The body may change the working directory.
        let root = std::path::absolute(root).unwrap_or_else(|_| root.into());
        Store { folder: Folder::new(root, key), loaded: FxHashMap::default(), writer: None, has_warned: false }
    }

    pub fn load(&mut self, log: &mut Log) -> Vec<Example> {
        if !self.folder.exists() {
            return Vec::new();
        }
        let mut troubles = Vec::new();
        let examples = database::merge(&self.folder, &mut troubles)
            .unwrap_or_else(|| self.folder.read_without_database(&mut troubles));
        self.warn(troubles, log);
        self.loaded = examples.values().map(|example| (example.origin.clone(), example.fingerprint())).collect();
        examples.into_values().collect()
    }

    /// The example is on disk when this returns.
    pub fn save(&mut self, example: Example, log: &mut Log) {
        self.change(example.origin.clone(), Some(example), log);
    }

    /// Drops the example that this run loaded, unless another run has replaced it since.
    pub fn forget(&mut self, origin: &str, log: &mut Log) {
        self.change(origin.into(), None, log);
    }

    /// Moves this run's changes into sled. Without this they wait for the next run that loads the key.
    pub fn close(&mut self, log: &mut Log) {
        if self.writer.is_some() && self.folder.exists() {
            let mut troubles = Vec::new();
            database::merge(&self.folder, &mut troubles);
            self.warn(troubles, log);
        }
    }

    fn change(&mut self, origin: String, example: Option<Example>, log: &mut Log) {
        let change = Change { supersedes: self.loaded.get(&origin).copied(), origin, example };
        let written = self.folder.write_pending(self.writer.get_or_insert_with(files::unique_name), &change);
        self.warn(written.err(), log);
    }

    fn warn(&mut self, troubles: impl IntoIterator<Item = Trouble>, log: &mut Log) {
        if let Some(Trouble(path, cause)) = troubles.into_iter().next()
            && !std::mem::replace(&mut self.has_warned, true)
        {
            log.warn(format_args!("trouble with the example store at {path:?}: {}", cause.to_string().escape_debug()));
        }
    }
}
