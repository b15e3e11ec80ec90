//! The front end's save RAM, as a shelf.
//!
//! The front end fills it from a file, and may write it back at any time. It is not the machine's
//! own save memory, so it only ever holds a whole save.

use axel8_machine::SaveMemory;
use axel8_play::{CartridgeFile, Immediate, Place, Shelf, ShelfError, names};
use std::fmt;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

pub const BYTES: usize = size_of::<SaveMemory>();

/// Atomics, as the front end writes here while Rust has a reference to it.
static MEMORY: [AtomicU8; BYTES] = [const { AtomicU8::new(0) }; _];

pub fn address() -> *mut u8 {
    MEMORY.as_ptr().cast_mut().cast()
}

pub fn get() -> SaveMemory {
    MEMORY.each_ref().map(|byte| byte.load(Relaxed))
}

pub fn set(bytes: &[u8]) {
    MEMORY.iter().zip(bytes).for_each(|(place, &byte)| place.store(byte, Relaxed));
}

pub struct SaveRam {
    /// Where the backup and the kept copies go, if the front end has such a folder.
    pub folder: Option<PathBuf>,
}

#[derive(Clone, PartialEq)]
pub struct Save {
    /// The path of its copies, without their endings.
    stem: Option<PathBuf>,
    is_backup: bool,
}

impl Shelf for SaveRam {
    type Place = Save;
    type Job<T: Send + 'static> = Immediate<T>;

    fn save(&self, file: &CartridgeFile) -> Option<Save> {
        let name = names::key(file.save_id()?);
        Some(Save { stem: self.folder.as_ref().map(|it| it.join(name)), is_backup: false })
    }

    /// The front end keeps the states.
    fn slot(&self, _: &str, _: u8) -> Option<Save> {
        None
    }
}

impl Save {
    fn file(&self, role: &str) -> Option<PathBuf> {
        Some(self.stem.as_ref()?.with_added_extension(role).with_added_extension("srm"))
    }
}

impl fmt::Display for Save {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("the save RAM")
    }
}

impl Place for Save {
    fn exists(&self) -> bool {
        !self.is_backup
    }

    /// Save RAM cannot be damaged in a way that shows, so a backup is only for the player to read.
    fn read(&self, _limit: u64) -> Result<Option<Vec<u8>>, ShelfError> {
        Ok(self.exists().then(|| get().into()))
    }

    fn write(&self, bytes: &[u8]) -> Result<(), ShelfError> {
        match self.file("backup") {
            _ if !self.is_backup => set(bytes),
            // A first play has nothing to back up, and must not replace an earlier play's backup.
            Some(path) if bytes.iter().any(|&byte| byte != 0) => {
                fs::write(&path, bytes).map_err(|error| cannot_write(&path, error))?;
            }
            _ => {}
        }
        Ok(())
    }

    fn keep_copy(&self) -> Result<String, ShelfError> {
        for path in (1..).map_while(|number| self.file(&format!("kept-{number}"))) {
            match File::create_new(&path).and_then(|mut file| file.write_all(&get())) {
                Ok(()) => return Ok(path.display().to_string()),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => return Err(cannot_write(&path, error)),
            }
        }
        Ok("nothing, since the front end has no folder for saves".into())
    }

    fn backup(&self) -> Self {
        Self { is_backup: true, ..self.clone() }
    }

    fn read_save(&self) -> Result<Option<SaveMemory>, ShelfError> {
        Ok(self.exists().then(get))
    }

    fn write_save(&self, memory: &SaveMemory) -> Result<(), ShelfError> {
        self.write(memory)
    }
}

fn cannot_write(path: &Path, error: io::Error) -> ShelfError {
    ShelfError(format!("cannot write {}: {error}", path.display()))
}
