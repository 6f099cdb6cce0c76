//! Reading a named file or standard input, and replacing files without risk.

use anyhow::{ensure, Context, Result};
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// An input, and what to call it in messages. No path, or `-`, is standard input.
pub fn open(path: Option<&Path>) -> Result<(Box<dyn Read>, String)> {
    match path.filter(|path| path.as_os_str() != "-") {
        None => Ok((Box::new(io::stdin().lock()), "standard input".to_owned())),
        Some(path) => {
            let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
            Ok((Box::new(file), path.display().to_string()))
        }
    }
}

/// New contents, written beside the file that they are to replace.
pub struct Staged {
    temporary: NamedTempFile,
    target: PathBuf,
}

impl Staged {
    pub fn new(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<Staged> {
        let stage = || -> io::Result<Staged> {
            // Replace what a link points to, not the link.
            let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
            let old = fs::metadata(&target).ok().map(|old| old.permissions());
            if old.as_ref().is_some_and(fs::Permissions::readonly) {
                return Err(io::Error::other("it is read-only"));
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
        stage().with_context(|| cannot_write(path))
    }

    pub fn commit(self) -> Result<()> {
        self.temporary
            .persist(&self.target)
            .map(drop)
            .map_err(|failure| failure.error)
            .context(cannot_write(&self.target))
    }
}

/// Writes all of a file, or leaves it as it was.
pub fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    if is_written_in_place(path)? {
        return File::create(path)
            .and_then(|file| fill_buffered(file, fill))
            .with_context(|| cannot_write(path));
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
    ensure!(!names_a_folder, "{}: that is a folder, and a file's name is needed", cannot_write(path));
    Ok(fs::metadata(path).is_ok_and(|old| !old.is_file()))
}

/// Writes to a file with [`replace`], or to standard output for no path or `-`.
pub fn write_to(path: Option<&Path>, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    match path.filter(|path| path.as_os_str() != "-") {
        Some(path) => replace(path, fill),
        None => fill_buffered(io::stdout().lock(), fill).context("cannot write to standard output"),
    }
}

fn fill_buffered(out: impl Write, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    fill(&mut out)?;
    out.flush()
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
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
            replace(&path, |out| out.write_all(&[b'.'; 1 << 20]).and(Err(io::Error::other("disk full"))));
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
        fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&target, &link).unwrap();
        replace(&link, |out| out.write_all(b"new")).unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&target).unwrap(), "new");
        assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);
    }
}
