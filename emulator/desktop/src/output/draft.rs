//! Writing a file so that a failure leaves the old one whole, and nothing else behind.

use super::target::Target;
use super::{cannot_write, folder_of};
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;
use tempfile::NamedTempFile;

/// A copy has this name, with some random letters after it, just before it replaces a file.
const COPY_PREFIX: &str = ".axel8-";
const COPY_LETTERS: usize = 6;
/// The waits between them double from a millisecond, which makes four seconds in all.
const RENAME_RETRIES: u32 = 12;

/// A file that takes its place only when it is [finished](Self::finish).
#[derive(Debug)]
pub struct Draft {
    path: PathBuf,
    /// It has no name, so a run that is killed leaves nothing behind.
    writer: BufWriter<File>,
    target: Target,
    /// Whether whoever may read the file may also run it.
    pub(super) is_program: bool,
}

impl Draft {
    pub(super) fn create(path: &Path) -> Result<Self> {
        let target = Target::of(path);
        let file = match &target {
            Target::File(file) => {
                check_replaceable(file).and_then(|()| tempfile::tempfile_in(folder_of(file)))
            }
            Target::Standard(_) | Target::Stream => tempfile::tempfile(),
        };
        let writer = BufWriter::new(file.with_context(|| cannot_write(path))?);
        Ok(Self { path: path.into(), writer, target, is_program: false })
    }

    /// Puts the file in its place.
    pub fn finish(mut self) -> Result<()> {
        self.rewind()?;
        let draft = self.writer.get_mut();
        let placed = match &mut self.target {
            Target::File(file) => replace(file, draft, self.is_program),
            Target::Standard(stream) => io::copy(draft, stream.as_file_mut()).map(drop),
            Target::Stream => append(&self.path, draft),
        };
        placed.with_context(|| cannot_write(&self.path))
    }

    fn named(&self, error: io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("{}: {error}", cannot_write(&self.path)))
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|error| self.named(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| self.named(error))
    }
}

impl Seek for Draft {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.writer.seek(to).map_err(|error| self.named(error))
    }
}

/// A rename would replace a read-only file without asking.
fn check_replaceable(file: &Path) -> io::Result<()> {
    match fs::metadata(file) {
        Ok(old) if old.is_dir() => Err(io::Error::other("it is a folder")),
        Ok(old) if old.permissions().readonly() => {
            Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"))
        }
        _ => Ok(()),
    }
}

fn append(stream: &Path, draft: &mut File) -> io::Result<()> {
    io::copy(draft, &mut File::options().append(true).open(stream)?).map(drop)
}

fn replace(file: &Path, draft: &mut File, is_program: bool) -> io::Result<()> {
    remove_abandoned_copies(folder_of(file));
    let mut copy = locked_copy_in(folder_of(file))?;
    if let Ok(old) = fs::metadata(file) {
        copy.as_file().set_permissions(old.permissions())?;
    }
    if is_program {
        allow_running(copy.as_file())?;
    }
    io::copy(draft, copy.as_file_mut())?;
    copy.as_file().sync_data()?;
    rename(copy, file)
}

#[cfg(unix)]
fn allow_running(file: &File) -> io::Result<()> {
    use std::os::unix::fs::PermissionsExt;
    const READ_BITS: u32 = 0o444;
    let mode = file.metadata()?.permissions().mode();
    file.set_permissions(fs::Permissions::from_mode(mode | (mode & READ_BITS) >> 2))
}

/// Windows goes by the name.
#[cfg(not(unix))]
fn allow_running(_: &File) -> io::Result<()> {
    Ok(())
}

/// On Windows, a virus scanner or an indexer that has either file open blocks this for a moment.
fn rename(mut copy: NamedTempFile, file: &Path) -> io::Result<()> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let mut waits = (0..RENAME_RETRIES).map(|retry| Duration::from_millis(1 << retry));
    loop {
        let Err(failure) = copy.persist(file) else { return Ok(()) };
        let is_held =
            matches!(failure.error.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION));
        match waits.next() {
            Some(wait) if cfg!(windows) && is_held => thread::sleep(wait),
            _ => return Err(failure.error),
        }
        copy = failure.file;
    }
}

/// A new, empty file. Its lock tells other programs that it is in use.
fn locked_copy_in(folder: &Path) -> io::Result<NamedTempFile> {
    loop {
        let copy = tempfile::Builder::new()
            .prefix(COPY_PREFIX)
            .rand_bytes(COPY_LETTERS)
            .make_in(folder, |path| File::create_new(path))?;
        // Where there are no locks, nobody can take it for abandoned either.
        _ = copy.as_file().lock();
        // Another program may have removed it just before the lock.
        if copy.path().exists() {
            return Ok(copy);
        }
    }
}

/// Clears away what a run left when it was killed in the middle of [`replace`].
fn remove_abandoned_copies(folder: &Path) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name();
        let letters = name.as_encoded_bytes().strip_prefix(COPY_PREFIX.as_bytes());
        let is_copy = letters.is_some_and(|letters| {
            letters.len() == COPY_LETTERS && letters.iter().all(u8::is_ascii_alphanumeric)
        });
        if is_copy
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(copy) = File::open(entry.path())
            && copy.try_lock().is_ok()
        {
            // Another program may be clearing it too.
            _ = fs::remove_file(entry.path());
        }
    }
}
