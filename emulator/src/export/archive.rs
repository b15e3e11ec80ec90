//! A page as itch.io and other hosts of web games take it.

use anyhow::Result;
use std::io::{Cursor, Write};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// A ZIP archive with the page at its top, as `index.html`.
pub fn archive(page: &str) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("index.html", SimpleFileOptions::default())?;
    zip.write_all(page.as_bytes())?;
    Ok(zip.finish()?.into_inner())
}
