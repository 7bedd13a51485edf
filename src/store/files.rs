//! A key's folder: its pending files and its snapshots. Every file appears whole, by a rename.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};
use std::{fs, io};

use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_128;

use super::record::{self, Change, Example, Examples};
use super::{At, Trouble};
use crate::choice::codec::Undecodable;

const PENDING: &str = "pending";
/// A pending file that a merge has taken, so that its writer's next one is not deleted with it.
const CLAIMED: &str = "claimed";
const SNAPSHOT: &str = "example";
/// A record holds one case and one origin.
const LARGEST_RECORD: u64 = 256 << 20;

/// Sorts by time, and differs between runs, threads and forked processes.
pub fn unique_name() -> String {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    format!("{:016x}{:016x}", now.as_nanos() as u64, getrandom::u64().unwrap_or(std::process::id().into()))
}

#[derive(Clone)]
pub struct Folder {
    /// The folder that is ours, under the root that the user named.
    pub home: PathBuf,
    /// A hash of the key, so that any key is a safe name.
    pub name: String,
    path: PathBuf,
}

impl Folder {
    pub fn new(root: PathBuf, key: &str) -> Self {
        let (home, name) = (root.join("sled-0.34"), format!("{:032x}", xxh3_128(key.as_bytes())));
        Folder { path: home.join("keys").join(&name), home, name }
    }

    pub fn exists(&self) -> bool {
        self.path.exists()
    }

    pub fn write_pending(&self, writer: &str, change: &Change) -> Result<(), Trouble> {
        let (path, bytes) =
            (self.path.join(format!("{writer}-{}.{PENDING}", record::slot(&change.origin))), record::encode(change));
        // Another run may remove the folder, while it is empty, just after this one has made it.
        for _ in 0..8 {
            match write_whole(&path, &bytes) {
                Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                    self.create()?
                }
                written => return written.at(&path),
            }
        }
        Err(Trouble(path, ErrorKind::NotFound.into()))
    }

    fn create(&self) -> Result<(), Trouble> {
        for ours in [&self.home, &self.home.join("keys"), &self.path].into_iter().filter(|ours| ours.is_file()) {
            set_aside(ours).at(ours)?;
        }
        fs::create_dir_all(&self.path)
            .or_else(|cause| if cause.kind() == ErrorKind::NotFound { Ok(()) } else { Err(cause) })
            .at(&self.path)?;
        let default_root = self.home.ancestors().take(3).find(|folder| folder.ends_with(".hegel"));
        match default_root.map(|folder| folder.join(".gitignore")) {
            Some(ignore) if !ignore.exists() => fs::write(&ignore, "*\n").at(&ignore),
            _ => Ok(()),
        }
    }

    /// The files with this extension, oldest first.
    fn list(&self, extension: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(&self.path).into_iter().flatten().flatten();
        let mut paths: Vec<_> = entries
            .map(|entry| entry.path())
            .filter(|path| path.extension().is_some_and(|its| its == extension))
            .collect();
        paths.sort();
        paths
    }

    /// The records in these files. Those of another version are left alone, and damaged ones are set aside.
    fn read<T: DeserializeOwned>(paths: Vec<PathBuf>, troubles: &mut Vec<Trouble>) -> Vec<(PathBuf, T)> {
        let read = |path: &Path| {
            let is_plausible = fs::metadata(path).map(|about| about.is_file() && about.len() <= LARGEST_RECORD)?;
            Ok(if is_plausible { record::decode(&fs::read(path)?) } else { Err(Undecodable::Corrupt) })
        };
        let mut records = Vec::new();
        for path in paths {
            let outcome: io::Result<_> = read(&path);
            match outcome {
                Ok(Ok(record)) => records.push((path, record)),
                Ok(Err(Undecodable::OtherVersion(_))) => {}
                Ok(Err(_)) => troubles.push(damaged(&path, "not a record")),
                Err(cause) if cause.kind() == ErrorKind::NotFound => {}
                Err(cause) => troubles.push(Trouble(path, cause)),
            }
        }
        records
    }

    pub fn snapshots(&self, troubles: &mut Vec<Trouble>) -> Examples {
        let records = Self::read::<Example>(self.list(SNAPSHOT), troubles);
        records.into_iter().map(|(_, example)| (record::slot(&example.origin), example)).collect()
    }

    /// Reads in the order in which a merge moves things, so that none is missed while one is under way.
    pub fn read_without_database(&self, troubles: &mut Vec<Trouble>) -> Examples {
        let pending = Self::read::<Change>(self.list(PENDING), troubles);
        let claimed = Self::read::<Change>(self.list(CLAIMED), troubles);
        let mut examples = self.snapshots(troubles);
        claimed.into_iter().chain(pending).for_each(|(_, change)| change.apply(&mut examples));
        examples
    }

    /// Takes the pending changes, along with any that a merge took and did not finish with.
    pub fn claim(&self, troubles: &mut Vec<Trouble>) -> Result<Vec<(PathBuf, Change)>, Trouble> {
        for (path, _) in Self::read::<Change>(self.list(PENDING), troubles) {
            fs::rename(&path, path.with_extension(CLAIMED)).at(&path)?;
        }
        Ok(Self::read(self.list(CLAIMED), troubles))
    }

    pub fn set_snapshot(&self, slot: &str, example: Option<&Example>) -> Result<(), Trouble> {
        let path = self.path.join(format!("{slot}.{SNAPSHOT}"));
        example.map_or_else(|| fs::remove_file(&path), |example| write_whole(&path, &record::encode(example))).at(&path)
    }

    /// Then later runs see at a glance that nothing is stored.
    pub fn remove_if_empty(&self) {
        _ = fs::remove_dir(&self.path);
    }
}

fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let partial = path.with_extension("partial");
    fs::write(&partial, bytes).and_then(|()| fs::rename(&partial, path)).inspect_err(|_| _ = fs::remove_file(&partial))
}

/// Moves a damaged file or folder out of the way. It is never deleted.
fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut aside = path.as_os_str().to_owned();
    aside.push(format!(".{}.damaged", unique_name()));
    fs::rename(path, &aside).map(|()| aside.into())
}

/// Sets something aside, and says so.
pub fn damaged(path: &Path, cause: impl std::fmt::Display) -> Trouble {
    let fate =
        set_aside(path).map_or_else(|why| format!("could not be moved aside: {why}"), |_| "was moved aside".into());
    Trouble(path.into(), io::Error::other(format!("it is damaged ({cause}) and {fate}")))
}
