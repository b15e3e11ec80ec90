//! One HTML page that works offline.
//!
//! All that comes from the cartridge travels as JSON, and the scripts put it on the page as text.
//! The page holds no picture's detail: it replays the one that is chosen.

mod listing;
mod replay;

use super::Baseline;
use crate::profile::{Breakdown, Focus, Summary};
use crate::{Profile, Recording};
use axel8_sdk::spec::{SCREEN_HEIGHT, SCREEN_WIDTH};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

/// The longest lists of the mean picture. What is cheaper is too small to see.
const MAX_LISTED: usize = 20_000;

/// Each script comes after those that it uses as it starts.
const SCRIPTS: [&str; 12] = [
    include_str!("format.js"),
    include_str!("elements.js"),
    include_str!("state.js"),
    include_str!("replayer.js"),
    include_str!("timeline.js"),
    include_str!("screens.js"),
    include_str!("tree.js"),
    include_str!("flame.js"),
    include_str!("tables.js"),
    include_str!("code.js"),
    include_str!("overview.js"),
    include_str!("main.js"),
];

/// What a page needs from outside the profiler.
pub struct PageParts<'a> {
    /// The crate `axel8-profiler-web`, as WebAssembly.
    pub replayer: &'a [u8],
    /// The cartridge's file, without symbols or debug information.
    pub bare_elf: &'a [u8],
    /// What `--data` loaded.
    pub data: Option<&'a [u8]>,
    /// Paths that must not reach the page, besides those of the folders that hold the source.
    pub private_folders: &'a [String],
    /// Gives a source file's text, if it may be shown, by the path that the compiler recorded.
    pub read_source: &'a dyn Fn(&str) -> Option<String>,
    /// An earlier run to compare with.
    pub baseline: Option<&'a Baseline>,
}

/// What the scripts read. `data.d.ts` describes it to them.
#[derive(Serialize)]
struct Data<'a> {
    summary: &'a Summary,
    screen_size: [usize; 2],
    /// A packed [`Focus`].
    focus: String,
    /// A packed [`listing::Code`].
    code: String,
    /// A packed [`Baseline`], if there is one of the same game.
    baseline: Option<String>,
    /// How its run differs from this one.
    differences: Option<String>,
    replay: replay::Replay,
}

/// The page for a run and its profile.
pub fn html(recording: &mut Recording, profile: &Profile, parts: &PageParts) -> String {
    let focus = profile.focus();
    let comparable = parts.baseline.filter(|baseline| baseline.is_of_the_same_game(profile));
    let code = pack_json(&listing::code(recording, &profile.whole, parts.read_source));
    let data = Data {
        summary: &profile.summary,
        screen_size: [SCREEN_WIDTH, SCREEN_HEIGHT],
        focus: pack_json(&Focus { breakdown: &trimmed(focus.breakdown.clone()), ..focus }),
        code,
        baseline: comparable.map(pack_json),
        differences: parts.baseline.and_then(|baseline| baseline.differences(profile)),
        replay: replay::replay(recording, profile, parts),
    };
    // The scripts become one module, in which they see each other without importing.
    let lines = SCRIPTS.iter().flat_map(|script| script.lines());
    let script: Vec<&str> = lines.filter(|line| !line.starts_with("import ")).collect();
    format!(
        include_str!("page.html"),
        notices = include_str!("notices.txt"),
        style = include_str!("style.css"),
        script = script.join("\n"),
        data = to_json(&data).replace('<', "\\u003c"),
    )
}

fn trimmed(mut breakdown: Breakdown) -> Breakdown {
    keep_dearest(&mut breakdown.functions, |function| function.total);
    keep_dearest(&mut breakdown.lines, |line| line.total);
    // A callee is never dearer than its caller, so what remains is still a tree.
    keep_dearest(&mut breakdown.call_tree, |node| node.total);
    breakdown.instructions.truncate(MAX_LISTED);
    breakdown
}

/// Keeps at most [`MAX_LISTED`] items, in their order.
fn keep_dearest<T>(items: &mut Vec<T>, cycles: fn(&T) -> u64) {
    let mut costs: Vec<u64> = items.iter().map(cycles).collect();
    costs.sort_unstable();
    if let Some(&dearest_left_out) = costs.iter().rev().nth(MAX_LISTED) {
        items.retain(|item| cycles(item) > dearest_left_out);
    }
}

/// Deflated, in base64. The time to write a page matters more than its size.
fn pack(bytes: &[u8]) -> String {
    const QUICKEST: u8 = 1;
    BASE64_STANDARD.encode(miniz_oxide::deflate::compress_to_vec(bytes, QUICKEST))
}

fn pack_json(value: &impl Serialize) -> String {
    pack(to_json(value).as_bytes())
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a profile's maps have plain keys")
}
