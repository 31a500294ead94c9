//! Writing files so that a kill or a full disk leaves either the old one or the new.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::anyhow;
use tempfile::NamedTempFile;

/// Longer chains of symbolic links are taken for loops, as on Linux.
const MAX_LINKS: usize = 40;

/// Replaces the file whole, or not at all.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let mut file = Replacement::begin(path)?;
    file.add(|out| out.write_all(bytes))?;
    file.commit()
}

/// Fails if the file could not be replaced, so that no long work is done in vain.
pub(crate) fn check(path: &Path) -> anyhow::Result<()> {
    // Opening a named pipe just to close it would end its reader.
    let trial = file_behind(path).and_then(|file| file.as_deref().map(draft_for).transpose());
    trial.map(drop).map_err(|error| failure(path, &error))
}

/// The new contents of a file. They take its place at `commit`, and are dropped otherwise.
pub(crate) struct Replacement {
    path: PathBuf,
    out: BufWriter<Box<dyn Write>>,
    /// The draft and the file that it is to replace. A device or pipe is written directly.
    draft: Option<(NamedTempFile, PathBuf)>,
}

impl Replacement {
    pub(crate) fn begin(path: &Path) -> anyhow::Result<Replacement> {
        let open = || -> io::Result<(Box<dyn Write>, _)> {
            Ok(match file_behind(path)? {
                Some(file) => {
                    let draft = draft_for(&file)?;
                    (Box::new(draft.as_file().try_clone()?), Some((draft, file)))
                }
                // Opened anew, it would have its own position, and the report would overwrite it.
                None if path == "/dev/stdout" => (Box::new(io::stdout()), None),
                None => (Box::new(File::options().append(true).open(path)?), None),
            })
        };
        let (out, draft) = open().map_err(|error| failure(path, &error))?;
        Ok(Replacement { path: path.to_owned(), out: BufWriter::new(out), draft })
    }

    /// Adds what `write` writes.
    pub(crate) fn add(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> anyhow::Result<()> {
        let written = write(&mut self.out).and_then(|()| self.out.flush());
        written.map_err(|error| failure(&self.path, &error))
    }

    pub(crate) fn commit(self) -> anyhow::Result<()> {
        let Some((draft, file)) = self.draft else { return Ok(()) };
        let saved = draft.as_file().sync_all().and_then(|()| Ok(draft.persist(file)?));
        saved.map(drop).map_err(|error| failure(&self.path, &error))
    }
}

/// A replacement that begins with its first addition, so that nothing replaces the file otherwise.
pub(crate) fn begun<'a>(
    file: &'a mut Option<Replacement>,
    path: &Path,
) -> anyhow::Result<&'a mut Replacement> {
    Ok(match file {
        Some(file) => file,
        none => none.insert(Replacement::begin(path)?),
    })
}

/// The regular file, old or new, that `path` leads to through any symbolic links. None for a
/// device, a pipe or an open descriptor.
fn file_behind(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        if path.starts_with("/dev/fd") || path.starts_with("/proc") {
            return Ok(None);
        }
        match fs::symlink_metadata(&path) {
            Ok(found) if found.is_symlink() => path = path.with_file_name(fs::read_link(&path)?),
            Ok(found) => return Ok(found.is_file().then_some(path)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Some(path)),
            Err(error) => return Err(error),
        }
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

/// An empty file beside `file`, with the same permissions and, where allowed, the same owner.
fn draft_for(file: &Path) -> io::Result<NamedTempFile> {
    let folder = file.parent().unwrap_or(Path::new("."));
    let mut builder = tempfile::Builder::new();
    // The crate's own files are private, whereas a new output should follow the umask.
    let draft = builder
        .prefix(".wuzi-")
        .suffix(".partial")
        .make_in(folder, |path| File::create_new(path))?;
    // Opening it for writing refuses a read-only file, which a rename would not.
    match File::options().write(true).open(file).and_then(|old| old.metadata()) {
        Ok(old) => {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                let _ = fchown(draft.as_file(), Some(old.uid()), Some(old.gid()));
            }
            // Some file systems have no permissions to set.
            let _ = draft.as_file().set_permissions(old.permissions());
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        Err(error) => return Err(error),
    }
    Ok(draft)
}

/// Keeps only the text of `error`, so that a broken pipe here never passes for a closed stdout.
fn failure(path: &Path, error: &io::Error) -> anyhow::Error {
    anyhow!("cannot write {}: {error}", path.display())
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn the_old_file_stays_until_the_commit_and_no_draft_is_left() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out");
        replace(&path, b"old").unwrap();
        check(&path).unwrap();
        let mut abandoned = Replacement::begin(&path).unwrap();
        abandoned.add(|out| out.write_all(b"new")).unwrap();
        drop(abandoned);
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[test]
    fn permissions_are_kept_or_else_are_those_of_any_new_file() {
        let folder = tempfile::tempdir().unwrap();
        let [plain, path] = ["plain", "out"].map(|name| folder.path().join(name));
        let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
        fs::write(&plain, "").unwrap();
        replace(&path, b"old").unwrap();
        assert_eq!(mode(&path), mode(&plain));
        fs::set_permissions(&path, fs::Permissions::from_mode(0o604)).unwrap();
        replace(&path, b"new").unwrap();
        assert_eq!(mode(&path), 0o604);
    }

    #[test]
    fn a_link_is_written_through_even_if_its_file_is_new() {
        let folder = tempfile::tempdir().unwrap();
        let [link, file, circle] = ["link", "file", "circle"].map(|name| folder.path().join(name));
        symlink("file", &link).unwrap();
        for text in ["first", "second"] {
            replace(&link, text.as_bytes()).unwrap();
            assert!(link.is_symlink() && fs::read_to_string(&file).unwrap() == text);
        }
        symlink("circle", &circle).unwrap();
        assert!(check(&circle).unwrap_err().to_string().contains("loop"));
    }
}
