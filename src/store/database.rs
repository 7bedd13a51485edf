//! Moving a key's pending changes into sled, and reading its examples back.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{process, thread};

use super::files::{Folder, damaged};
use super::record::{self, Example, Examples};
use super::{At, Trouble};

/// How long to wait for other runs. A busy lock is not trouble: the changes stay pending.
const PATIENCE: Duration = Duration::from_secs(1);
/// After this long sled is taken to be stuck, and this process does without it.
const STUCK: Duration = Duration::from_secs(10);

/// The process that started sled's threads. A child forked from it lacks them, and would hang in sled.
static SLED_PROCESS: AtomicU32 = AtomicU32::new(0);

/// Gives the key's examples, or `None` if sled is out of reach.
pub fn merge(folder: &Folder, troubles: &mut Vec<Trouble>) -> Option<Examples> {
    if SLED_PROCESS.compare_exchange(0, process::id(), Relaxed, Relaxed).is_err_and(|owner| owner != process::id()) {
        return None;
    }
    // A thread of its own can be given up on, and keeps sled off the host's stack.
    let (sender, receiver) = mpsc::sync_channel(1);
    let its_folder = folder.clone();
    let worker = thread::Builder::new().name("hegel-store".into()).spawn(move || {
        let mut troubles = Vec::new();
        let examples = merge_under_lock(&its_folder, &mut troubles).unwrap_or_else(|trouble| {
            troubles.push(trouble);
            None
        });
        _ = sender.send((examples, troubles));
    });
    let merged = worker.and_then(|worker| {
        let merged = receiver
            .recv_timeout(STUCK)
            .map_err(io::Error::other)
            .inspect_err(|_| SLED_PROCESS.store(u32::MAX, Relaxed))?;
        _ = worker.join();
        Ok(merged)
    });
    let (examples, mut found) = merged.unwrap_or_else(|cause| (None, vec![Trouble(folder.home.clone(), cause)]));
    troubles.append(&mut found);
    examples
}

/// Our own lock on the store. Closing it would not do: a forked child may hold a copy of the descriptor.
struct Lock(File);

impl Drop for Lock {
    fn drop(&mut self) {
        _ = self.0.unlock();
    }
}

/// Calls `attempt` until it gives something or the deadline passes.
fn patiently<T, E>(deadline: Instant, mut attempt: impl FnMut() -> Result<Option<T>, E>) -> Result<Option<T>, E> {
    let mut pause = Duration::from_micros(50);
    loop {
        match attempt()? {
            None if Instant::now() < deadline => thread::sleep(pause),
            outcome => return Ok(outcome),
        }
        pause = (2 * pause).min(Duration::from_millis(4));
    }
}

fn lock(path: &Path, deadline: Instant, troubles: &mut Vec<Trouble>) -> Result<Option<Lock>, Trouble> {
    if path.metadata().is_ok_and(|about| !about.is_file()) {
        troubles.push(damaged(path, "not a file"));
    }
    let file = File::options().create(true).truncate(false).write(true).open(path).at(path)?;
    let locked = patiently(deadline, || match file.try_lock() {
        Err(TryLockError::WouldBlock) => Ok(None),
        outcome => outcome.map(Some).map_err(io::Error::from),
    });
    Ok(locked.at(path)?.map(|()| Lock(file)))
}

/// Why a merge did not finish.
enum Setback {
    Damage(String),
    Trouble(Trouble),
}

impl From<Trouble> for Setback {
    fn from(trouble: Trouble) -> Self {
        Setback::Trouble(trouble)
    }
}

fn judge(error: sled::Error, path: &Path) -> Setback {
    use ErrorKind::*;
    match error {
        sled::Error::Io(cause)
            if !matches!(
                cause.kind(),
                InvalidData | InvalidInput | UnexpectedEof | IsADirectory | NotADirectory | AlreadyExists
            ) =>
        {
            Trouble(path.into(), cause).into()
        }
        other => Setback::Damage(other.to_string()),
    }
}

fn merge_under_lock(folder: &Folder, troubles: &mut Vec<Trouble>) -> Result<Option<Examples>, Trouble> {
    let (deadline, path) = (Instant::now() + PATIENCE, folder.home.join("db"));
    let Some(_lock) = lock(&folder.home.join("lock"), deadline, troubles)? else { return Ok(None) };
    // After damage the second round starts a new database, which the snapshots fill.
    for _ in 0..2 {
        let merged = catch_unwind(AssertUnwindSafe(|| {
            let database = open(&path, deadline).map_err(|error| judge(error, &path))?;
            database.map(|database| merge_into(&database, &path, folder, troubles)).transpose()
        }));
        match merged.unwrap_or_else(|_| Err(Setback::Damage("sled panicked".into()))) {
            Ok(examples) => return Ok(examples),
            Err(Setback::Trouble(trouble)) => return Err(trouble),
            Err(Setback::Damage(cause)) => troubles.push(damaged(&path, cause)),
        }
    }
    Ok(None)
}

fn open(path: &Path, deadline: Instant) -> sled::Result<Option<sled::Db>> {
    // A kill can leave one of these, and sled then refuses to start.
    for entry in fs::read_dir(path).into_iter().flatten().flatten() {
        if entry.path().extension().is_some_and(|extension| extension == "generating") {
            fs::remove_file(entry.path())?;
        }
    }
    let config = sled::Config::new().path(path).flush_every_ms(None).cache_capacity(1 << 20).segment_size(4096);
    // sled's threads may hold its own lock for a moment after the last user closed it.
    patiently(deadline, || match config.open() {
        Err(sled::Error::Io(cause)) if cause.to_string().starts_with("could not acquire lock") => Ok(None),
        opened => opened.map(Some),
    })
}

/// Each step can be done again, so a kill at any point loses nothing.
fn merge_into(
    database: &sled::Db,
    path: &Path,
    folder: &Folder,
    troubles: &mut Vec<Trouble>,
) -> Result<Examples, Setback> {
    let mut stored = Examples::new();
    for entry in database.scan_prefix(&folder.name) {
        let (name, bytes) = entry.map_err(|error| judge(error, path))?;
        if name.ends_with(record::SLOT_SUFFIX.as_bytes()) {
            let example: Example = record::decode(&bytes).map_err(|why| Setback::Damage(why.to_string()))?;
            stored.insert(record::slot(&example.origin), example);
        }
    }
    let snapshots = folder.snapshots(troubles);
    let mut examples: Examples = snapshots.clone().into_iter().chain(stored.clone()).collect();
    let (claimed, changes): (Vec<_>, Vec<_>) = folder.claim(troubles)?.into_iter().unzip();
    changes.into_iter().for_each(|change| change.apply(&mut examples));

    for (slot, example) in differences(&stored, &examples) {
        let name = format!("{}{slot}", folder.name);
        let written =
            example.map_or_else(|| database.remove(&name), |example| database.insert(&name, record::encode(example)));
        written.map_err(|error| judge(error, path))?;
    }
    if stored != examples {
        database.flush().map_err(|error| judge(error, path))?;
    }
    differences(&snapshots, &examples).try_for_each(|(slot, example)| folder.set_snapshot(slot, example))?;
    claimed.iter().try_for_each(|path| fs::remove_file(path).at(path))?;
    if examples.is_empty() {
        folder.remove_if_empty();
    }
    Ok(examples)
}

/// What to put in each slot of `old` that `new` differs in.
fn differences<'a>(old: &'a Examples, new: &'a Examples) -> impl Iterator<Item = (&'a String, Option<&'a Example>)> {
    let slots = new.keys().chain(old.keys().filter(|slot| !new.contains_key(*slot)));
    slots.map(|slot| (slot, new.get(slot))).filter(|(slot, example)| old.get(*slot) != *example)
}
