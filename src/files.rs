//! The one way to replace a file: all of it, or not at all.

use std::fs::{self, File, Permissions};
use std::io::{BufWriter, Error, Result, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// New contents, written beside the file that they are to replace.
pub struct Staged {
    temporary: NamedTempFile,
    target: PathBuf,
}

impl Staged {
    pub fn new(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Staged> {
        let stage = || -> Result<Staged> {
            // Replace what a link points to, not the link.
            let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
            let old = fs::metadata(&target).ok().map(|old| old.permissions());
            if old.as_ref().is_some_and(Permissions::readonly) {
                return Err(Error::other("it is read-only"));
            }
            let folder = target.parent().unwrap_or(&target);
            fs::metadata(folder)?;
            let temporary =
                tempfile::Builder::new().prefix(".outrun").make_in(folder, |at| File::create_new(at))?;
            fill_buffered(temporary.as_file(), fill)?;
            old.map_or(Ok(()), |permissions| temporary.as_file().set_permissions(permissions))?;
            temporary.as_file().sync_all()?;
            Ok(Staged { temporary, target })
        };
        stage().map_err(cannot_write(path))
    }

    pub fn with_permissions(self, permissions: Permissions) -> Result<Staged> {
        self.temporary.as_file().set_permissions(permissions).map_err(cannot_write(&self.target))?;
        Ok(self)
    }

    pub fn commit(self) -> Result<()> {
        self.temporary
            .persist(&self.target)
            .map(drop)
            .map_err(|failure| failure.error)
            .map_err(cannot_write(&self.target))
    }
}

/// Writes all of a file, or leaves it as it was.
pub fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    if is_written_in_place(path)? {
        return File::create(path).and_then(|file| fill_buffered(file, fill)).map_err(cannot_write(path));
    }
    Staged::new(path, fill)?.commit()
}

/// Finds out whether [`replace`] could put a file at `path`, and leaves it as it is.
pub fn check_replaceable(path: &Path) -> Result<()> {
    if !is_written_in_place(path)? {
        Staged::new(path, |_| Ok(()))?;
    }
    Ok(())
}

/// A device or a pipe cannot be swapped for a file.
fn is_written_in_place(path: &Path) -> Result<bool> {
    let name = path.to_string_lossy();
    let names_a_folder =
        path.is_dir() || matches!(name.rsplit(std::path::is_separator).next(), Some("" | "." | ".."));
    if names_a_folder {
        return Err(cannot_write(path)(Error::other("that is a folder, and a file's name is needed")));
    }
    Ok(fs::metadata(path).is_ok_and(|old| !old.is_file()))
}

pub fn fill_buffered(out: impl Write, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    fill(&mut out)?;
    out.flush()
}

/// Keeps the error's kind, which tells a closed pipe from a failure.
fn cannot_write(path: &Path) -> impl FnOnce(Error) -> Error + '_ {
    move |cause| Error::new(cause.kind(), format!("cannot write {}: {cause}", path.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("grid.in");
        fs::write(&path, "old").unwrap();
        let failure =
            replace(&path, |out| out.write_all(&[b'.'; 1 << 20]).and(Err(Error::other("disk full"))));
        assert!(format!("{:#}", failure.unwrap_err()).ends_with("grid.in: disk full"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_link_and_its_targets_mode_survive() {
        use std::os::unix::fs::{symlink, PermissionsExt};
        let folder = tempfile::tempdir().unwrap();
        let (target, link) = (folder.path().join("target"), folder.path().join("link"));
        fs::write(&target, "old").unwrap();
        fs::set_permissions(&target, Permissions::from_mode(0o640)).unwrap();
        symlink(&target, &link).unwrap();
        replace(&link, |out| out.write_all(b"new")).unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&target).unwrap(), "new");
        assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);
    }
}
