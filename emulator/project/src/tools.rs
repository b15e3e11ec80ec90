//! Calling Cargo and the compiler, and writing the small files that go with them.

use crate::{BuildError, TARGET};
use sha2::{Digest, Sha256};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};
use tempfile::NamedTempFile;

/// `cargo` or `rustc` in `folder`, unless the variable of that name points elsewhere.
pub(crate) fn tool(name: &str, folder: &Path) -> Command {
    let mut tool = Command::new(env::var_os(name.to_uppercase()).unwrap_or(name.into()));
    tool.current_dir(folder).stderr(Stdio::piped());
    tool
}

/// What a tool prints. Its complaints go to standard error.
pub(crate) fn answer(command: &mut Command) -> Result<String, BuildError> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.map_err(|error| BuildError::tool(command, error))?;
    match output.status.success() {
        true => Ok(String::from_utf8_lossy(&output.stdout).into_owned()),
        false => Err(BuildError::Failed { hints: Vec::new() }),
    }
}

/// The folder of the compiler that builds in `folder`.
pub(crate) fn sysroot(folder: &Path) -> Result<PathBuf, BuildError> {
    let answer = answer(tool("rustc", folder).args(["--print", "sysroot"]))?;
    Ok(answer.trim_end_matches(['\r', '\n']).into())
}

/// Looks in the sysroot, since `rustup` does not list a target that was built locally.
pub(crate) fn check_target(sysroot: &Path) -> Result<(), BuildError> {
    let libraries = sysroot.join("lib/rustlib").join(TARGET).join("lib");
    let installed = libraries.read_dir().is_ok_and(|mut files| files.next().is_some());
    if installed { Ok(()) } else { Err(BuildError::TargetMissing) }
}

/// Writes a file whole or not at all, through any link, and with the permissions that it had.
pub(crate) fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = |path: &Path| path.with_file_name("");
    fs::create_dir_all(folder(path))?;
    let is_new = fs::File::create_new(path).is_ok();
    let path = path.canonicalize()?;
    let replace = || {
        let mut draft = NamedTempFile::new_in(folder(&path))?;
        draft.write_all(bytes)?;
        draft.as_file().set_permissions(path.metadata()?.permissions())?;
        draft.persist(&path)?;
        Ok(())
    };
    replace().inspect_err(|_| {
        if is_new {
            _ = fs::remove_file(&path);
        }
    })
}

/// Tells contents apart, in 16 hexadecimal digits.
pub(crate) fn digest(bytes: &[u8]) -> String {
    format!("{:016x}", u64::from_be_bytes(Sha256::digest(bytes).as_chunks().0[0]))
}
