//! File operations that an interruption cannot leave half done, with errors that name the file.

use std::{
    fs::{self, File, TryLockError},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    process,
};

use crate::{Result, process::say};

pub trait At<T> {
    fn at(self, path: &Path) -> Result<T>;
}

impl<T> At<T> for io::Result<T> {
    fn at(self, path: &Path) -> Result<T> {
        self.map_err(|error| format!("{}: {error}", path.display()).into())
    }
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).at(path)
}

/// Replaces the file in one step. Equal contents leave it untouched, so nothing that depends on it goes stale.
pub fn write(path: &Path, contents: &[u8]) -> Result {
    if fs::read(path).is_ok_and(|old| old == contents) {
        return Ok(());
    }
    create_parent(path)?;
    let partial = path.with_added_extension(process::id().to_string());
    fs::write(&partial, contents).at(&partial)?;
    fs::rename(&partial, path).at(path)
}

pub fn remove_folder(path: &Path) -> Result {
    match fs::remove_dir_all(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result.at(path),
    }
}

/// The files at or under `path`, in a fixed order, leaving out the paths in `except`.
pub fn walk(path: &Path, except: &[PathBuf]) -> Result<Vec<PathBuf>> {
    if except.iter().any(|left_out| left_out == path) {
        return Ok(Vec::new());
    }
    if !path.is_dir() {
        return Ok(path.is_file().then(|| path.to_owned()).into_iter().collect());
    }
    let mut files = Vec::new();
    for entry in fs::read_dir(path).at(path)? {
        files.extend(walk(&entry.at(path)?.path(), except)?);
    }
    files.sort();
    Ok(files)
}

/// Excludes other launches until the file is dropped. The system releases it if we are killed.
pub fn lock(path: &Path) -> Result<File> {
    create_parent(path)?;
    let file = File::options().read(true).append(true).create(true).open(path).at(path)?;
    match file.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => {
            say(&format!("waiting for another launch to release {}", path.display()));
            file.lock().at(path)?;
        }
        Err(TryLockError::Error(error)) => return Err(error).at(path),
    }
    Ok(file)
}

fn create_parent(path: &Path) -> Result {
    path.parent().map_or(Ok(()), |parent| fs::create_dir_all(parent).at(parent))
}
