//! What a path really names, however it is spelled or linked.

use super::folder_of;
use same_file::Handle;
use std::fs;
use std::path::{self, Path, PathBuf};

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

#[derive(Debug)]
pub(super) enum Target {
    /// An ordinary file, which may not exist yet, by a path with no links in it.
    File(PathBuf),
    /// This program's standard output or error.
    Standard(Handle),
    /// A device, a pipe, or a file that the shell has opened. It is appended to.
    Stream,
}

impl Target {
    pub fn of(path: &Path) -> Self {
        if path.exists() && !path.is_file() && !path.is_dir() {
            return Self::Stream;
        }
        match follow_links(path) {
            Some(resolved) => Self::File(resolved),
            None => standard_stream_at(path).map_or(Self::Stream, Self::Standard),
        }
    }
}

/// Follows links even to a file that is not there. It gives nothing if they pass through an open
/// descriptor, as `/dev/stdout` does.
fn follow_links(path: &Path) -> Option<PathBuf> {
    let mut path = path::absolute(path).unwrap_or_else(|_| path.into());
    for _ in 0..MAX_LINKS {
        if let (Ok(folder), Some(name)) = (fs::canonicalize(folder_of(&path)), path.file_name()) {
            path = folder.join(name);
        }
        if path.starts_with("/dev/fd") || path.starts_with("/proc") {
            return None;
        }
        let Ok(next) = fs::read_link(&path) else { break };
        path = folder_of(&path).join(next);
    }
    Some(path)
}

/// Opening it again would give a position of its own, and the two would overwrite each other.
fn standard_stream_at(path: &Path) -> Option<Handle> {
    let file = Handle::from_file(fs::File::options().append(true).open(path).ok()?).ok()?;
    [Handle::stdout(), Handle::stderr()].into_iter().flatten().find(|stream| *stream == file)
}

/// Whether writing one path would change the file that the other names.
pub(super) fn is_same(first: &Path, second: &Path) -> bool {
    if first.is_file() && second.is_file() {
        return same_file::is_same_file(first, second).unwrap_or(false);
    }
    let (Some(first), Some(second)) = (follow_links(first), follow_links(second)) else {
        return false;
    };
    let ignores_case = cfg!(any(windows, target_vendor = "apple"));
    first == second || ignores_case && first.as_os_str().eq_ignore_ascii_case(second)
}
