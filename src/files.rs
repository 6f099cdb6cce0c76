//! The one way to replace a file: all of it, or not at all.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, Error, Result, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};
use tempfile::NamedTempFile;

/// Linux follows no more than this either.
const MOST_LINKS: usize = 40;

/// New contents, written beside the file that they are to replace.
pub struct Staged {
    temporary: NamedTempFile,
    target: PathBuf,
}

fn temporaries() -> MutexGuard<'static, Vec<PathBuf>> {
    static ALL: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    ALL.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

/// Ends the process, and leaves nothing staged behind.
pub fn exit_cleanly(status: i32) -> ! {
    let held = temporaries();
    held.iter().for_each(|path| _ = fs::remove_file(path));
    std::process::exit(status)
}

impl Staged {
    pub fn new(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Staged> {
        let stage = || -> Result<Staged> {
            // Replace what a link points to, not the link.
            let target = links_from(path).last().filter(|last| !last.is_symlink());
            let target = target.ok_or(Error::other("its links go round in a circle"))?;
            let old = fs::metadata(&target).ok().map(|old| old.permissions());
            if old.as_ref().is_some_and(Permissions::readonly) {
                return Err(Error::other("it is read-only"));
            }
            let folder = target.parent().unwrap_or(&target);
            fs::metadata(folder)?;
            let temporary = tempfile::Builder::new().prefix(".outrun").make_in(folder, |at| {
                let mut listed = temporaries();
                File::create_new(at).inspect(|_| listed.push(at.to_owned()))
            })?;
            fill_buffered(temporary.as_file(), fill)?;
            old.map_or(Ok(()), |permissions| temporary.as_file().set_permissions(permissions))?;
            temporary.as_file().sync_all()?;
            Ok(Staged { temporary, target })
        };
        stage().map_err(cannot_write(path))
    }

    pub fn commit(self) -> Result<()> {
        self.temporary
            .persist(&self.target)
            .map(drop)
            .map_err(|failure| failure.error)
            .map_err(cannot_write(&self.target))
    }
}

/// Writes all of a file, or leaves it as it was. An open stream, a device or a pipe is written through.
pub fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    if !is_written_through(path)? {
        return Staged::new(path, fill)?.commit();
    }
    match descriptor(path).as_deref() {
        // Opened again, they would have a place of their own in the file, and write over what is printed.
        Some("1") => fill_buffered(io::stdout(), fill),
        Some("2") => fill_buffered(io::stderr(), fill),
        _ => File::options().append(true).open(path).and_then(|file| fill_buffered(file, fill)),
    }
    .map_err(cannot_write(path))
}

/// Finds out whether [`replace`] could put a file at `path`, and would lose nothing but a file of the same `kind`.
pub fn check_replaceable(path: &Path, kind: &str, is_of_kind: impl FnOnce(File) -> bool) -> Result<()> {
    if is_written_through(path)? {
        return Ok(());
    }
    Staged::new(path, |_| Ok(()))?;
    if fs::metadata(path).is_ok_and(|old| old.len() > 0) && !File::open(path).is_ok_and(is_of_kind) {
        let path = path.display();
        return Err(Error::other(format!(
            "this would replace {path}, which is not {kind}. Name another file, or remove that one"
        )));
    }
    Ok(())
}

pub fn is_written_through(path: &Path) -> Result<bool> {
    let name = path.to_string_lossy();
    let names_a_folder =
        path.is_dir() || matches!(name.rsplit(std::path::is_separator).next(), Some("" | "." | ".."));
    if names_a_folder {
        return Err(cannot_write(path)(Error::other("that is a folder, and a file's name is needed")));
    }
    Ok(descriptor(path).is_some() || fs::metadata(path).is_ok_and(|old| !old.is_file()))
}

/// The path, then each link's target in turn.
fn links_from(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |link: &PathBuf| Some(link.with_file_name("").join(link.read_link().ok()?));
    std::iter::successors(std::path::absolute(path).ok(), follow).take(MOST_LINKS)
}

/// The number of the open stream that `path` leads to, as `/dev/stdout` does.
fn descriptor(path: &Path) -> Option<String> {
    let ours = ["/dev/fd", "/proc/self/fd"].map(|folder| fs::canonicalize(folder).ok());
    let is_stream =
        |step: &PathBuf| fs::canonicalize(step.with_file_name("")).is_ok_and(|it| ours.contains(&Some(it)));
    Some(links_from(path).find(is_stream)?.file_name()?.to_string_lossy().into_owned())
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

        fs::remove_file(&target).unwrap();
        replace(&link, |out| out.write_all(b"again")).unwrap();
        assert!(link.is_symlink() && target.is_file());
    }
}
