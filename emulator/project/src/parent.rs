//! Living inside the folder of another Cargo workspace.
//!
//! A project is a workspace of its own, with its own target and its own SDK. Cargo refuses to build
//! an outer workspace whose `members` match such a folder, until its `exclude` names it too.

use crate::CreateError;
use crate::tools::{replace_file, tool};
use std::fs;
use std::path::{Path, PathBuf};
use toml_edit::{Array, DocumentMut, value};

/// Takes `project` out of a workspace that claims it, and gives that workspace's manifest.
pub(crate) fn release(project: &Path) -> Result<Option<PathBuf>, CreateError> {
    for folder in project.ancestors().skip(1) {
        let manifest = folder.join("Cargo.toml");
        let Ok(before) = fs::read_to_string(&manifest) else { continue };
        if !claims(folder, project) {
            continue;
        }
        let write = |text: &str| {
            replace_file(&manifest, text.as_bytes())
                .map_err(|error| CreateError::Unwritable { path: manifest.clone(), error })
        };
        let member = project.strip_prefix(folder).unwrap_or(project);
        if let Some(after) = excluding(&before, member) {
            write(&after)?;
            if !claims(folder, project) {
                return Ok(Some(manifest));
            }
            write(&before)?;
        }
        return Err(CreateError::Claimed(manifest));
    }
    Ok(None)
}

/// Whether Cargo trips over `project` when it reads the workspace in `folder`.
fn claims(folder: &Path, project: &Path) -> bool {
    let question = ["metadata", "--no-deps", "--format-version=1"];
    let Ok(answer) = tool("cargo", folder).args(question).output() else { return false };
    let complaint = String::from_utf8_lossy(&answer.stderr);
    let names_project =
        |line: &str| Path::new(line.trim()).canonicalize().is_ok_and(|named| named == project);
    complaint.contains("multiple workspace roots") && complaint.lines().any(names_project)
}

/// The manifest with `member` excluded, and with its comments and layout as they were.
fn excluding(manifest: &str, member: &Path) -> Option<String> {
    let mut document: DocumentMut = manifest.parse().ok()?;
    let workspace = document.get_mut("workspace")?.as_table_like_mut()?;
    // The root package is a member anyway, and Cargo excludes nothing under one that is listed.
    let members = workspace.get_mut("members")?.as_array_mut()?;
    members.retain(|member| !matches!(member.as_str(), Some("." | "./" | "")));
    let parts: Option<Vec<_>> = member.iter().map(|part| part.to_str()).collect();
    let excluded = workspace.entry("exclude").or_insert(value(Array::new()));
    excluded.as_array_mut()?.push(parts?.join("/"));
    let edited = document.to_string();
    // The library writes every line end as `\n`.
    Some(if manifest.contains("\r\n") {
        edited.replace("\r\n", "\n").replace('\n', "\r\n")
    } else {
        edited
    })
}
