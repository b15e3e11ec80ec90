//! Making a new project.

use crate::origin::{ORIGIN, Origin};
use crate::{CreateError, Template, parent};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// What making a project did outside it.
#[derive(Debug)]
pub struct Created {
    /// The manifest of a workspace that would have claimed the project, and now excludes it.
    pub excluded_from: Option<PathBuf>,
}

/// Makes a project in `folder`, named after it. If any of its files is there already, or cannot
/// be written, it leaves none.
pub fn create(folder: &Path, template: Template) -> Result<Created, CreateError> {
    let mut made = Made::default();
    let created = fill(folder, template, &mut made);
    // Half a project would stand in the way of the next attempt.
    created.inspect_err(|_| made.undo())
}

fn fill(folder: &Path, template: Template, made: &mut Made) -> Result<Created, CreateError> {
    made.folder(folder).map_err(unwritable(folder))?;
    let real_folder = folder.canonicalize().map_err(unwritable(folder))?;
    let mut files = template.files(&real_folder.file_name().unwrap_or_default().to_string_lossy());
    files.insert(ORIGIN.into(), Origin::current().to_ron().into());

    // Collecting the components leaves out an inner `./`.
    let place = |path: &String| -> PathBuf { folder.join(path).components().collect() };
    if let Some(path) = files.keys().map(place).find(|path| path.symlink_metadata().is_ok()) {
        return Err(CreateError::Exists(path));
    }
    for (path, bytes) in &files {
        let path = place(path);
        made.file(&path, bytes).map_err(unwritable(&path))?;
    }
    Ok(Created { excluded_from: parent::release(&real_folder)? })
}

fn unwritable(path: &Path) -> impl FnOnce(io::Error) -> CreateError {
    |error| CreateError::Unwritable { path: path.into(), error }
}

/// The files and folders that did not exist before, oldest first.
#[derive(Default)]
struct Made(Vec<PathBuf>);

impl Made {
    fn folder(&mut self, folder: &Path) -> io::Result<()> {
        let missing: Vec<_> = folder.ancestors().take_while(|folder| !folder.exists()).collect();
        self.0.extend(missing.into_iter().rev().map(PathBuf::from));
        fs::create_dir_all(folder)
    }

    fn file(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        path.parent().map(|folder| self.folder(folder)).transpose()?;
        let mut file = File::create_new(path)?;
        self.0.push(path.into());
        file.write_all(bytes)
    }

    fn undo(self) {
        for path in self.0.iter().rev() {
            _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
    }
}
