//! Every file that a command writes goes through here, so that none is lost.
//!
//! A command tells [`Outputs`] what it reads, and claims each output before it starts work. Only a
//! claim gives an [`Output`] to write to, and that takes its place only when it is whole.

mod draft;
mod kind;
mod numbered;
mod target;

pub use draft::Draft;
pub use kind::Kind;
pub(crate) use numbered::{create_numbered, keep_copy};

use anyhow::{Context, Result, bail};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use target::Target;

/// All that one command reads and writes.
#[derive(Debug, Default)]
pub struct Outputs {
    inputs: Vec<PathBuf>,
    /// The option that named each output, and its path.
    claims: Vec<(&'static str, PathBuf)>,
}

/// A path that a command may write.
#[derive(Clone, Debug)]
pub struct Output(PathBuf);

impl Outputs {
    /// For a command that reads these files.
    pub fn reading<'a>(inputs: impl IntoIterator<Item = Option<&'a Path>>) -> Self {
        Self { inputs: inputs.into_iter().flatten().map(Into::into).collect(), claims: Vec::new() }
    }

    /// Adds inputs that came to light later, as a project's do when it is built.
    pub fn also_reading(&mut self, inputs: impl IntoIterator<Item = PathBuf>) -> Result<()> {
        self.inputs.extend(inputs);
        self.claims.iter().try_for_each(|(option, path)| self.spare_inputs(option, path))
    }

    /// Checks that writing `path` would lose nothing, and that it can be written.
    pub fn claim(&mut self, option: &'static str, path: &Path, kind: Kind) -> Result<Output> {
        self.reserve(option, path, kind)?;
        Draft::create(path)?;
        Ok(Output(path.into()))
    }

    /// Like [`claim`](Self::claim), for an option that may not have been given.
    pub fn claim_any(
        &mut self,
        option: &'static str,
        path: &Option<PathBuf>,
        kind: Kind,
    ) -> Result<Option<Output>> {
        path.as_deref().map(|path| self.claim(option, path, kind)).transpose()
    }

    /// Checks only that writing `path` would lose nothing. A save may never need writing.
    pub fn reserve(&mut self, option: &'static str, path: &Path, kind: Kind) -> Result<()> {
        // What is sent to a device or a pipe replaces nothing.
        if !matches!(Target::of(path), Target::File(_)) {
            return Ok(());
        }
        self.spare_inputs(option, path)?;
        if let Some((other, _)) = self.claims.iter().find(|(_, it)| target::is_same(it, path)) {
            bail!("{other} and {option} both name {}: give each a file of its own", path.display());
        }
        if let Some(found) = kind.stranger_at(path).with_context(|| cannot_write(path))? {
            bail!(
                "{option} would replace {}, which is {found}: it takes the name of {} to write, \
                 so give it another, or remove that file first",
                path.display(),
                kind.in_words()
            );
        }
        self.claims.push((option, path.into()));
        Ok(())
    }

    fn spare_inputs(&self, option: &str, path: &Path) -> Result<()> {
        if let Some(input) = self.inputs.iter().find(|input| target::is_same(input, path)) {
            bail!(
                "{option} would replace {}, which this command reads: give it another name",
                input.display()
            );
        }
        Ok(())
    }
}

impl Output {
    /// Its path, as the user gave it.
    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Starts to write it, piece by piece.
    pub fn create(&self) -> Result<Draft> {
        Draft::create(&self.0)
    }

    /// Writes it whole, or leaves what was there.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        write(&self.0, bytes)
    }

    /// Like [`write`](Self::write), for a file that is to be run.
    pub fn write_program(&self, bytes: &[u8]) -> Result<()> {
        let mut draft = self.create()?;
        draft.is_program = true;
        draft.write_all(bytes)?;
        draft.finish()
    }

    /// Writes a new file with a number before its extension, and gives that file's path.
    pub(crate) fn write_beside(&self, extension: &str, bytes: &[u8]) -> Result<PathBuf> {
        let name = |number| self.0.with_extension(format!("{number}.{extension}"));
        create_numbered(name, |path| write(path, bytes))
    }
}

/// Writes one of the program's own files whole, or leaves what was there.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut draft = Draft::create(path)?;
    draft.write_all(bytes)?;
    draft.finish()
}

/// Makes the folder that `path` lies in.
pub fn create_parent(path: &Path) -> Result<()> {
    let folder = folder_of(path);
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
