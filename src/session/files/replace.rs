//! Replaces a file atomically where possible.
//!
//! The new contents go to a temporary file (the draft), which is then renamed over the old file. If
//! renaming would break hard links or change permissions, or the folder does not allow it, the
//! finished contents are copied into the old file instead.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

pub fn write_whole<E>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<Result<(), E>>,
) -> io::Result<Result<(), E>> {
    let path = super::link_chain(path)?.pop().unwrap_or_default();
    let draft = match fs::metadata(&path) {
        Err(_) => Some(AtomicWriteFile::open(&path)?),
        Ok(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        // Set the permissions before writing, so that the wrong users can never read the draft.
        Ok(old) => {
            let fits =
                |draft: &AtomicWriteFile| copy_permissions(draft, &path, &old).unwrap_or(false);
            AtomicWriteFile::options().read(true).open(&path).ok().filter(fits)
        }
    };
    let mut contents = draft.as_ref().map_or_else(tempfile::tempfile, |draft| draft.try_clone())?;
    if let Err(error) = write(&mut contents)? {
        return Ok(Err(error));
    }
    match draft.map(AtomicWriteFile::commit) {
        Some(committed) if committed.is_ok() || !path.exists() => committed.map(Ok),
        _ => copy_into(&path, &mut contents).map(Ok),
    }
}

/// Copies the old file's extended attributes, including its ACL, to the draft. Returns whether the
/// draft can replace it: the owner, group and mode match, and there are no other hard links.
#[cfg(unix)]
fn copy_permissions(draft: &File, path: &Path, old: &Metadata) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;

    use xattr::FileExt;

    // Listing fails on a file system without extended attributes. Treat that as an empty list.
    let names = Vec::from_iter(xattr::list(path).into_iter().flatten());
    // The draft may have inherited an ACL from the folder that the old file does not have.
    for name in draft.list_xattr().into_iter().flatten().filter(|name| !names.contains(name)) {
        draft.remove_xattr(name)?;
    }
    for name in names {
        let value = xattr::get(path, &name)?;
        if draft.get_xattr(&name)? != value {
            draft.set_xattr(&name, &value.unwrap_or_default())?;
        }
    }
    let access = |file: &Metadata| (file.uid(), file.gid(), file.mode());
    Ok(old.nlink() == 1 && access(&draft.metadata()?) == access(old))
}

#[cfg(not(unix))]
fn copy_permissions(_: &File, _: &Path, _: &Metadata) -> io::Result<bool> {
    Ok(true)
}

/// Overwrites a file in place. Appends the extra length first, so a full disk damages nothing.
fn copy_into(path: &Path, contents: &mut File) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    let old_length = file.seek(SeekFrom::End(0))?;
    contents.seek(SeekFrom::Start(old_length))?;
    if let Err(error) = io::copy(contents, &mut file) {
        _ = file.set_len(old_length);
        return Err(error);
    }
    file.rewind()?;
    contents.rewind()?;
    io::copy(&mut contents.take(old_length), &mut file)?;
    file.set_len(contents.metadata()?.len())?;
    file.sync_all()
}
