//! Where the player's files go.

use anyhow::{Context, Result};
use directories::{ProjectDirs, UserDirs};
use std::env;
use std::path::PathBuf;

/// The player's folders.
#[derive(Clone, Debug)]
pub struct Folders {
    /// Holds `saves` and `states`.
    pub data: PathBuf,
    /// Holds the settings.
    pub config: PathBuf,
    /// Holds screenshots, GIFs and profiles.
    pub captures: PathBuf,
}

impl Folders {
    /// The folder that `AXEL8_HOME` names, or else those that this system gives its user.
    pub fn of_player() -> Result<Self> {
        if let Some(home) = env::var_os("AXEL8_HOME").filter(|home| !home.is_empty()) {
            return Ok(Self::all_in(home.into()));
        }
        let folders = ProjectDirs::from("", "", "axel8")
            .context("cannot find a home folder: name one for your saves in AXEL8_HOME")?;
        let pictures = UserDirs::new().and_then(|user| Some(user.picture_dir()?.join("axel8")));
        Ok(Self {
            data: folders.data_dir().into(),
            config: folders.config_dir().into(),
            captures: pictures.unwrap_or_else(|| folders.data_dir().join("captures")),
        })
    }

    /// Everything under one folder.
    pub fn all_in(home: PathBuf) -> Self {
        Self { data: home.clone(), captures: home.join("captures"), config: home }
    }

    /// The settings file.
    pub fn settings(&self) -> PathBuf {
        self.config.join("settings.ron")
    }
}
