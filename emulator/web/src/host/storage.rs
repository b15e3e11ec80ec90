//! Saves and states in the browser's storage. docs/sharing.md gives the layout.

use super::buffer::text_of;
use super::page::{self, Failure, Lent, Store};
use alloc::{format, string::String, vec::Vec};
use axel8_files::Manifest;
use axel8_machine::SaveMemory;
use axel8_play::state::{Moment, StateError};
use axel8_play::{CartridgeFile, Immediate, Place, Shelf, ShelfError};
use base64::prelude::{BASE64_STANDARD, Engine};
use core::fmt;

/// The `1` is the version of the layout.
const KEY_PREFIX: &str = "axel8/1";

/// The storage of one game. A RON parser would be a third of every page, so it knows the manifest.
pub struct Browser {
    pub manifest: Option<Manifest>,
}

impl Browser {
    fn entry(&self, store: Store, role: String, owner: &str) -> Entry {
        Entry { store, role, owner: owner.into(), manifest: self.manifest.clone() }
    }
}

impl Shelf for Browser {
    type Place = Entry;
    type Job<T: Send + 'static> = Immediate<T>;

    fn save(&self, file: &CartridgeFile) -> Option<Entry> {
        Some(self.entry(Store::Saves, "save".into(), file.save_id()?))
    }

    fn slot(&self, owner: &str, slot: u8) -> Option<Entry> {
        Some(self.entry(Store::States, format!("state-{slot}"), owner))
    }
}

/// One key of a store.
#[derive(Clone, PartialEq)]
pub struct Entry {
    store: Store,
    role: String,
    owner: String,
    manifest: Option<Manifest>,
}

impl Entry {
    /// The place of one of its kept copies, from 1.
    pub fn copy(&self, number: u32) -> Self {
        Self { role: format!("kept-{number}"), ..self.clone() }
    }

    fn key(&self) -> String {
        format!("{KEY_PREFIX}/{}/{}", self.role, self.owner)
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "this browser's {}", self.role)
    }
}

impl Place for Entry {
    fn exists(&self) -> bool {
        self.read(u64::MAX).is_ok_and(|found| found.is_some())
    }

    /// The browser's quota is the limit.
    fn read(&self, _limit: u64) -> Result<Option<Vec<u8>>, ShelfError> {
        let mut failure = None;
        let found = page::get_stored(self.store, &Lent::new(&self.key()), &mut failure);
        check(failure)?;
        Ok(found.map(|bytes| *bytes))
    }

    fn write(&self, bytes: &[u8]) -> Result<(), ShelfError> {
        check(page::set_stored(self.store, &Lent::new(&self.key()), &Lent::new(bytes)))
    }

    fn keep_copy(&self) -> Result<String, ShelfError> {
        let bytes = self.read(u64::MAX)?.unwrap_or_default();
        let mut number = 1;
        while self.copy(number).exists() {
            number += 1;
        }
        self.copy(number).write(&bytes)?;
        Ok(format!("copy {number}"))
    }

    fn backup(&self) -> Self {
        Self { role: "backup".into(), ..self.clone() }
    }

    fn read_save(&self) -> Result<Option<SaveMemory>, ShelfError> {
        let Some(text) = self.read(u64::MAX)? else { return Ok(None) };
        let memory = BASE64_STANDARD.decode(text).ok().and_then(|bytes| bytes.try_into().ok());
        memory.map(Some).ok_or_else(|| ShelfError(format!("{self} is damaged")))
    }

    fn write_save(&self, memory: &SaveMemory) -> Result<(), ShelfError> {
        self.write(BASE64_STANDARD.encode(memory).as_bytes())
    }

    fn decode_state(&self, bytes: &[u8]) -> Result<Moment, StateError> {
        Moment::decode_with_manifest(bytes, self.manifest.clone())
    }
}

fn check(failure: Failure) -> Result<(), ShelfError> {
    failure.map_or(Ok(()), |words| Err(ShelfError(text_of(&words))))
}
