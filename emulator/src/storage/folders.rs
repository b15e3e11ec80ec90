//! Where the player's files go, and what they are called.

use crate::cartridge_file::CartridgeFile;
use crate::script::short_hex;
use anyhow::{Context, Result};
use directories::{ProjectDirs, UserDirs};
use sha2::{Digest, Sha256};
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub struct Folders {
    /// Holds `saves` and `states`.
    pub data: PathBuf,
    pub config: PathBuf,
    /// Screenshots, GIFs and profiles.
    pub captures: PathBuf,
}

impl Folders {
    /// The folders that this system gives its user.
    pub fn of_player() -> Result<Self> {
        let folders = ProjectDirs::from("", "", "axel8").context("cannot find a home folder")?;
        let pictures = UserDirs::new().and_then(|user| Some(user.picture_dir()?.join("axel8")));
        Ok(Self {
            data: folders.data_dir().into(),
            config: folders.config_dir().into(),
            captures: pictures.unwrap_or_else(|| folders.data_dir().join("captures")),
        })
    }

    pub fn settings(&self) -> PathBuf {
        self.config.join("settings.ron")
    }

    /// A cartridge with no save id has no save.
    pub fn save(&self, file: &CartridgeFile) -> Option<PathBuf> {
        Some(self.data.join("saves").join(key(save_id(file)?) + ".sav"))
    }

    /// With no save id, the title stands in, so that states still outlast a rebuild.
    pub fn state(&self, file: &CartridgeFile, slot: u8) -> PathBuf {
        let key = save_id(file).map_or_else(|| key(&file.title()) + "-titled", key);
        self.data.join("states").join(format!("{key}.{slot}.state"))
    }
}

pub fn save_id(file: &CartridgeFile) -> Option<&str> {
    file.manifest.as_ref()?.save_id.as_deref()
}

/// A file name that no other id has, even on a file system that ignores case.
fn key(id: &str) -> String {
    format!("{}-{}", file_name_for(id), short_hex(Sha256::new_with_prefix(id)))
}

/// The words of any text, in a form that is safe in a file name on every system.
pub fn file_name_for(text: &str) -> String {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut name = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
    name.truncate(40);
    if name.is_empty() { "cartridge".into() } else { name }
}

/// Makes the folder that `path` lies in.
pub fn create_parent(path: &Path) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))
}

/// Has `write` fill the first free one of `name(1)`, `name(2)` and so on, and gives its path.
pub fn create_numbered(
    name: impl Fn(u32) -> PathBuf,
    write: impl FnOnce(&Path) -> Result<()>,
) -> Result<PathBuf> {
    create_parent(&name(1))?;
    // Creating the file claims its name, even against another running program.
    let (path, claimed) = (1..)
        .map(name)
        .map(|path| (path.clone(), File::create_new(path).map(drop)))
        .find(|(_, claimed)| !matches!(claimed, Err(e) if e.kind() == ErrorKind::AlreadyExists))
        .context("every name is taken")?;
    claimed.with_context(|| format!("cannot write {}", path.display()))?;
    write(&path).inspect_err(|_| _ = fs::remove_file(&path))?;
    Ok(path)
}

/// Copies a file that is about to be replaced to a name that is never written again.
pub fn keep_copy(path: &Path) -> Result<PathBuf> {
    let copy = |to: &Path| {
        let copied = fs::copy(path, to).and_then(|_| File::options().append(true).open(to));
        let synced = copied.and_then(|file| file.sync_data());
        synced.with_context(|| format!("cannot keep a copy of {}", path.display()))
    };
    create_numbered(|number| path.with_added_extension(format!("kept-{number}")), copy)
}
