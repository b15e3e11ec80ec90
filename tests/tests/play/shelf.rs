//! A shelf in memory, which several plays can share and a test can break.

use axel8_play::{CartridgeFile, Job, Place, Shelf, ShelfError};
use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard};

#[derive(Default)]
pub struct Contents {
    pub files: BTreeMap<String, Vec<u8>>,
    /// How many more writes succeed, if they do not all.
    pub room: Option<u32>,
}

#[derive(Clone, Default)]
pub struct MemoryShelf(Arc<Mutex<Contents>>);

impl MemoryShelf {
    pub fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap()
    }

    fn place(&self, name: String) -> Named {
        Named { shelf: self.clone(), name }
    }
}

impl Shelf for MemoryShelf {
    type Place = Named;
    type Job<T: Send + 'static> = Slow<T>;

    fn save(&self, file: &CartridgeFile) -> Option<Named> {
        Some(self.place(file.save_id()?.into()))
    }

    fn slot(&self, owner: &str, slot: u8) -> Option<Named> {
        Some(self.place(format!("{owner}.{slot}.state")))
    }
}

/// A job that does nothing until it has been asked about three times, like a slow disk.
pub struct Slow<T>(Box<dyn FnOnce() -> T>, Cell<u32>);

impl<T> Job<T> for Slow<T> {
    fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(Box::new(work), Cell::new(0))
    }

    fn is_done(&self) -> bool {
        self.1.update(|asked| asked + 1);
        self.1.get() >= 3
    }

    fn finish(self) -> T {
        self.0()
    }
}

#[derive(Clone)]
pub struct Named {
    shelf: MemoryShelf,
    name: String,
}

impl PartialEq for Named {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Display for Named {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.name)
    }
}

impl Place for Named {
    fn exists(&self) -> bool {
        self.shelf.contents().files.contains_key(&self.name)
    }

    fn read(&self, _limit: u64) -> Result<Option<Vec<u8>>, ShelfError> {
        Ok(self.shelf.contents().files.get(&self.name).cloned())
    }

    fn write(&self, bytes: &[u8]) -> Result<(), ShelfError> {
        let mut contents = self.shelf.contents();
        if let Some(room) = &mut contents.room {
            *room = room.checked_sub(1).ok_or(ShelfError("the shelf is full".into()))?;
        }
        contents.files.insert(self.name.clone(), bytes.into());
        Ok(())
    }

    fn keep_copy(&self) -> Result<String, ShelfError> {
        let mut copies = (1..).map(|number| self.shelf.place(format!("{self}.kept-{number}")));
        let copy = copies.find(|copy| !copy.exists()).unwrap();
        copy.write(&self.read(0)?.unwrap())?;
        Ok(copy.name)
    }

    fn backup(&self) -> Self {
        self.shelf.place(format!("{self}.backup"))
    }
}
