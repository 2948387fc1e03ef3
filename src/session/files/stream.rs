//! An open file that may be a pipe or a device. Blocking reads and writes can be interrupted.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use crate::base::control::Monitor;

/// How often a blocked read or write checks for an interrupt.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

pub struct Stream {
    file: File,
    /// Whether reading or writing may have to wait.
    has_other_end: bool,
    monitor: Arc<dyn Monitor>,
}

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    In,
    Out,
}

impl Stream {
    pub fn new(file: File, monitor: &Arc<dyn Monitor>) -> Self {
        let has_other_end = !file.metadata().is_ok_and(|metadata| metadata.is_file());
        Self { file, has_other_end, monitor: Arc::clone(monitor) }
    }

    pub fn open(path: &Path, monitor: &Arc<dyn Monitor>) -> io::Result<Self> {
        Ok(Self::new(system::open(path, Direction::In)?, monitor))
    }

    /// Opens `path` for writing if it cannot be replaced by renaming: a pipe, a device, or a file
    /// descriptor such as `/dev/stdout`. `None` for a regular or missing file.
    pub fn unless_replaceable(path: &Path, monitor: &Arc<dyn Monitor>) -> io::Result<Option<Self>> {
        let Ok(metadata) = fs::metadata(path) else { return Ok(None) };
        if metadata.is_dir() {
            return Err(ErrorKind::IsADirectory.into());
        }
        let descriptor = super::link_chain(path)?.iter().find_map(|link| descriptor_named(link));
        if metadata.is_file() && descriptor.is_none() {
            return Ok(None);
        }
        if let Some(file) = system::standard_stream(descriptor, &metadata)? {
            return Ok(Some(Self::new(file, monitor)));
        }
        loop {
            match system::open(path, Direction::Out) {
                Err(error) if system::has_no_reader_yet(&error, &metadata) => {
                    give_up_if_asked(&**monitor)?;
                    std::thread::sleep(POLL_INTERVAL);
                }
                opened => return Ok(Some(Self::new(opened?, monitor))),
            }
        }
    }

    /// Writes all of `bytes`. On failure, a regular file is truncated to its previous length.
    pub fn write_whole(&mut self, bytes: &[u8]) -> io::Result<()> {
        let length = self.file.metadata()?.len();
        self.write_all(bytes).inspect_err(|_| _ = self.file.set_len(length))
    }

    fn when_ready<T>(
        &mut self,
        direction: Direction,
        mut transfer: impl FnMut(&mut File) -> io::Result<T>,
    ) -> io::Result<T> {
        loop {
            // Poll first: a pipe that has no writer yet would otherwise read as end of file.
            if !self.has_other_end || system::becomes_ready(&self.file, direction) {
                match transfer(&mut self.file) {
                    Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                    outcome => return outcome,
                }
            }
            give_up_if_asked(&*self.monitor)?;
        }
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.when_ready(Direction::In, |file| file.read(buffer))
    }
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.when_ready(Direction::Out, |file| file.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn give_up_if_asked(monitor: &dyn Monitor) -> io::Result<()> {
    // Not `ErrorKind::Interrupted`, which readers and writers take as a reason to try again.
    if monitor.interrupted() { Err(io::Error::other("interrupted")) } else { Ok(()) }
}

/// The number in a path such as `/dev/fd/3` or `/proc/self/fd/1`.
fn descriptor_named(path: &Path) -> Option<u32> {
    let folder = path.parent()?.canonicalize().ok()?;
    let is_system = folder.starts_with("/proc") || folder.starts_with("/dev");
    let number = path.file_name()?.to_str()?.parse().ok()?;
    (is_system && folder.ends_with("fd")).then_some(number)
}

#[cfg(unix)]
mod system {
    use std::fs::{File, Metadata};
    use std::io;
    use std::os::fd::AsFd;
    use std::os::unix::fs::{FileTypeExt, OpenOptionsExt};
    use std::path::Path;

    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use rustix::fs::OFlags;
    use rustix::io::Errno;

    use super::{Direction, POLL_INTERVAL};

    /// Opens in non-blocking mode. Writes are appended.
    pub fn open(path: &Path, direction: Direction) -> io::Result<File> {
        File::options()
            .read(direction == Direction::In)
            .append(direction == Direction::Out)
            .custom_flags(OFlags::NONBLOCK.bits() as i32)
            .open(path)
    }

    pub fn has_no_reader_yet(error: &io::Error, metadata: &Metadata) -> bool {
        metadata.file_type().is_fifo() && Errno::from_io_error(error) == Some(Errno::NXIO)
    }

    /// Duplicates standard output or error when reopening it by path would not work: a file would
    /// get a second write offset, and a socket cannot be opened.
    pub fn standard_stream(
        descriptor: Option<u32>,
        metadata: &Metadata,
    ) -> io::Result<Option<File>> {
        let copy = match descriptor {
            _ if !metadata.is_file() && !metadata.file_type().is_socket() => return Ok(None),
            Some(1) => io::stdout().as_fd().try_clone_to_owned()?,
            Some(2) => io::stderr().as_fd().try_clone_to_owned()?,
            _ => return Ok(None),
        };
        Ok(Some(copy.into()))
    }

    /// Waits for up to `POLL_INTERVAL`.
    pub fn becomes_ready(file: &File, direction: Direction) -> bool {
        let event = if direction == Direction::In { PollFlags::IN } else { PollFlags::OUT };
        let glance = Timespec::try_from(POLL_INTERVAL).unwrap_or_default();
        !matches!(poll(&mut [PollFd::new(file, event)], Some(&glance)), Ok(0) | Err(Errno::INTR))
    }
}

/// Elsewhere, opening a pipe does not wait and a standard stream has no path.
#[cfg(not(unix))]
mod system {
    use std::fs::{File, Metadata};
    use std::io;
    use std::path::Path;

    use super::Direction;

    pub fn open(path: &Path, direction: Direction) -> io::Result<File> {
        File::options()
            .read(direction == Direction::In)
            .write(direction == Direction::Out)
            .open(path)
    }

    pub fn has_no_reader_yet(_: &io::Error, _: &Metadata) -> bool {
        false
    }

    pub fn standard_stream(_: Option<u32>, _: &Metadata) -> io::Result<Option<File>> {
        Ok(None)
    }

    pub fn becomes_ready(_: &File, _: Direction) -> bool {
        true
    }
}
