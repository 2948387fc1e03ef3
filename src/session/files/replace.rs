//! Replaces a file whole or not at all.
//!
//! The new contents are written in full to a draft, which then takes the old file's name. Where
//! that cannot be done, or would part the file from its other names or change who may use it, the
//! draft is copied into it.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use tempfile::NamedTempFile;

/// [`AtomicWriteFile`] adds 8 bytes to a name for its draft, and most systems allow 255.
const LONGEST_PLAIN_NAME: usize = 240;

pub fn write_whole<E>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<Result<(), E>>,
) -> io::Result<Result<(), E>> {
    let path = super::link_chain(path)?.pop().unwrap_or_default();
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::other("it is read-only"));
    }
    let draft = match Draft::beside(&path, old.as_ref()) {
        Ok(draft) => draft,
        Err(error) if old.is_some() && is_forbidden(&error) => Draft::Loose(tempfile::tempfile()?),
        Err(error) => return Err(error),
    };
    let mut contents = draft.file().try_clone()?;
    // Before anything is written, which the wrong people might otherwise read.
    let can_take_its_place =
        old.as_ref().is_none_or(|old| takes_after(&contents, &path, old).unwrap_or(false));
    if let Err(error) = write(&mut contents)? {
        return Ok(Err(error));
    }
    if !can_take_its_place {
        return copy_into(&path, &mut contents).map(Ok);
    }
    match draft.take_name(&path) {
        Err(error) if old.is_some() && is_forbidden(&error) => copy_into(&path, &mut contents),
        outcome => outcome,
    }
    .map(Ok)
}

enum Draft {
    /// Has no name until it is complete, where the system allows, so a kill leaves nothing behind.
    Nameless(AtomicWriteFile),
    /// Has a short name of its own.
    Named(NamedTempFile),
    /// In the system's folder for temporary files, because the right one cannot be written to.
    Loose(File),
}

impl Draft {
    fn beside(path: &Path, old: Option<&Metadata>) -> io::Result<Self> {
        if path.file_name().is_none_or(|name| name.len() <= LONGEST_PLAIN_NAME) {
            return AtomicWriteFile::options().read(true).open(path).map(Self::Nameless);
        }
        let folder = path.parent().unwrap_or(path).join(".");
        let create =
            |name: &Path| File::options().read(true).write(true).create_new(true).open(name);
        let draft = tempfile::Builder::new().make_in(folder, create)?;
        if let Some(old) = old {
            draft.as_file().set_permissions(old.permissions())?;
        }
        Ok(Self::Named(draft))
    }

    fn file(&self) -> &File {
        match self {
            Self::Nameless(draft) => draft.as_file(),
            Self::Named(draft) => draft.as_file(),
            Self::Loose(file) => file,
        }
    }

    fn take_name(self, path: &Path) -> io::Result<()> {
        match self {
            Self::Nameless(draft) => draft.commit(),
            Self::Named(draft) => {
                draft.as_file().sync_all()?;
                Ok(draft.persist(path).map(drop)?)
            }
            Self::Loose(_) => Err(ErrorKind::PermissionDenied.into()),
        }
    }
}

/// Whether the folder refused, as it does if it is not ours or the file is mounted on its own.
fn is_forbidden(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem | ErrorKind::ResourceBusy
    )
}

/// Gives a draft the access control list and the other attributes of the old file, and says
/// whether it is now the same to everyone who uses that.
#[cfg(unix)]
fn takes_after(draft: &File, path: &Path, old: &Metadata) -> io::Result<bool> {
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
fn takes_after(_: &File, _: &Path, _: &Metadata) -> io::Result<bool> {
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
