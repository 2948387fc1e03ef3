//! Replaces a file whole or not at all.
//!
//! The new contents are written in full to a draft, which then takes the old file's name. Where
//! that would part the file from its other names or change who may use it, or the folder does not
//! allow it, they are copied into the old file once they are complete.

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
        // Access is settled before anything is written, which the wrong people might otherwise read.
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

/// Gives a draft the access control list and the other attributes of the old file, and says
/// whether it is now the same to everyone who uses that.
#[cfg(unix)]
fn copy_permissions(draft: &File, path: &Path, old: &Metadata) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;

    use xattr::FileExt;

    // A file system with no attributes cannot list them either.
    let names = Vec::from_iter(xattr::list(path).into_iter().flatten());
    // The folder may have given the draft a list that the old file does not have.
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

/// Overwrites a file. What makes it longer goes first, so that a full disk spoils nothing.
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
