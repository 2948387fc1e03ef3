//! Writes reports and feedback without ever losing a file of the teacher's.

use std::io::{self, Read, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use super::error::Error;

/// Fails if there is a file at `path` that is neither empty nor, by its start, one of our own.
pub fn check_replaceable(path: &Path, is_ours: impl Fn(&str) -> bool) -> Result<(), Error> {
    let mut start = Vec::new();
    match std::fs::File::open(path).and_then(|file| file.take(1 << 16).read_to_end(&mut start)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        Err(error) => Err(Error::file(path, error)),
        Ok(_) if start.trim_ascii().is_empty() || is_ours(&String::from_utf8_lossy(&start)) => {
            Ok(())
        }
        Ok(_) => Err(Error::WouldOverwrite(path.into())),
    }
}

pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let write = |mut file: AtomicWriteFile| file.write_all(bytes).and_then(|()| file.commit());
    AtomicWriteFile::open(path).and_then(write).map_err(|error| Error::file(path, error))
}
