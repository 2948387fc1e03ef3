//! A fresh copy of a student's folder. The grader is not confined, so it never follows a link here.

use std::fs::{self, File, Permissions};
use std::io::{self, Read};
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};

use rustix::fs::OFlags;
use tempfile::TempDir;
use walkdir::WalkDir;

const MOST_FILES: usize = 20_000;
const MOST_BYTES: u64 = 256 << 20;

pub struct Workspace(TempDir);

impl Workspace {
    pub fn new(parent: &Path) -> io::Result<Self> {
        let workspace = Self(tempfile::Builder::new().prefix("").tempdir_in(parent)?);
        fs::create_dir(workspace.folder())?;
        fs::create_dir(workspace.home())?;
        Ok(workspace)
    }

    /// All that the program may write.
    pub fn root(&self) -> &Path {
        self.0.path()
    }

    /// Where the program runs.
    pub fn folder(&self) -> PathBuf {
        self.root().join("work")
    }

    /// Its home folder, which also takes its temporary files.
    pub fn home(&self) -> PathBuf {
        self.root().join("home")
    }

    pub fn copy_in(&self, source: &Path) -> io::Result<()> {
        // A build may have put a link in place of its own folder.
        if source.is_symlink() {
            return Err(io::Error::other("its folder has become a link"));
        }
        let mut bytes = 0;
        let entries = WalkDir::new(source)
            .min_depth(1)
            .into_iter()
            .filter_entry(|entry| entry.file_name() != ".git");
        for (count, entry) in entries.enumerate() {
            let entry = entry.map_err(io::Error::other)?;
            let metadata = entry.metadata().map_err(io::Error::other)?;
            bytes += if metadata.is_file() { metadata.len() } else { 0 };
            if count >= MOST_FILES || bytes > MOST_BYTES {
                return Err(io::Error::other(format!(
                    "it has over {MOST_FILES} files or {} MiB",
                    MOST_BYTES >> 20
                )));
            }
            let copy =
                self.folder().join(entry.path().strip_prefix(source).map_err(io::Error::other)?);
            if metadata.is_dir() {
                fs::create_dir(copy)?;
            } else if metadata.is_symlink() {
                std::os::unix::fs::symlink(fs::read_link(entry.path())?, copy)?;
            } else if metadata.is_file() {
                fs::copy(entry.path(), &copy)?;
                // An archive often loses the mark that says that a script can be run.
                fs::set_permissions(&copy, Permissions::from_mode(0o755))?;
            }
        }
        Ok(())
    }

    /// The path of a file in the folder, unless a link lies on the way to it.
    fn inside(&self, name: &Path) -> io::Result<PathBuf> {
        let path = self.folder().join(name);
        let on_the_way = path.ancestors().skip(1).take(name.components().count());
        match on_the_way.into_iter().any(Path::is_symlink) {
            true => Err(io::Error::other(format!("a link is in the way of {}", name.display()))),
            false => Ok(path),
        }
    }

    pub fn remove(&self, name: &Path) -> io::Result<()> {
        match fs::remove_file(self.inside(name)?) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
            _ => Ok(()),
        }
    }

    pub fn put(&self, name: &Path, bytes: &[u8]) -> io::Result<()> {
        self.remove(name)?;
        let path = self.inside(name)?;
        path.parent().map(fs::create_dir_all).transpose()?;
        fs::write(path, bytes)
    }

    /// The start of a file that the program has written, if it is an ordinary file.
    pub fn read(&self, name: &Path, most: u64) -> Option<Vec<u8>> {
        let flags = (OFlags::NOFOLLOW | OFlags::NONBLOCK).bits() as i32;
        let file =
            File::options().read(true).custom_flags(flags).open(self.inside(name).ok()?).ok()?;
        let mut bytes = Vec::new();
        file.metadata().ok().filter(fs::Metadata::is_file)?;
        file.take(most).read_to_end(&mut bytes).ok().map(|_| bytes)
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        // A program may have made a folder that its owner cannot enter, and so cannot empty.
        if fs::remove_dir_all(self.root()).is_err() {
            let unlock = |entry: &walkdir::DirEntry| {
                let inside = fs::read_dir(entry.path()).into_iter().flatten().flatten();
                let folders =
                    inside.filter(|inner| inner.file_type().is_ok_and(|kind| kind.is_dir()));
                folders.for_each(|inner| {
                    _ = fs::set_permissions(inner.path(), Permissions::from_mode(0o700))
                });
            };
            WalkDir::new(self.root())
                .into_iter()
                .flatten()
                .filter(|entry| entry.file_type().is_dir())
                .for_each(|entry| unlock(&entry));
        }
    }
}
