//! Files that one process writes, while any may read them.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;

/// Opens a file, unless another writer has it open in this way.
#[cfg(not(windows))]
pub(crate) fn open_as_only_writer(
    options: &mut OpenOptions,
    path: &Path,
) -> io::Result<Option<File>> {
    let file = options.open(path)?;
    // Some network file systems have no locks, which is no reason to refuse them.
    let is_taken = matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock));
    Ok((!is_taken).then_some(file))
}

/// On Windows a lock would keep readers out too, so the file is shared for reading alone.
#[cfg(windows)]
pub(crate) fn open_as_only_writer(
    options: &mut OpenOptions,
    path: &Path,
) -> io::Result<Option<File>> {
    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    match std::os::windows::fs::OpenOptionsExt::share_mode(options, FILE_SHARE_READ).open(path) {
        Err(error) if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
        opened => opened.map(Some),
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_writer_keeps_out_other_writers_but_no_reader() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("games");
        let open = || open_as_only_writer(File::options().write(true).create(true), &path).unwrap();
        let mut writer = open().unwrap();
        writer.write_all(b"h8").unwrap();
        assert!(open().is_none());
        assert_eq!(std::fs::read(&path).unwrap(), b"h8");
    }
}
