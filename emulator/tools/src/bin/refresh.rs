//! Rebuilds the files that the emulator's package carries ready-made, or with `--check`, fails if
//! they are stale. It compares a digest of their sources, since bytes differ between compilers.

use axel8_tests::{built_in_cartridge, root, web::web_runtime};
use sha2::{Digest, Sha256};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs, io};

/// A file in `emulator/built`.
struct Product {
    name: &'static str,
    /// The files and folders that it is made from, apart from [`SDK`].
    sources: &'static [&'static str],
    build: fn() -> PathBuf,
}

const SDK: &[&str] = &["sdk/Cargo.toml", "sdk/build.rs", "sdk/link.x", "sdk/src"];

const PRODUCTS: &[Product] = &[
    Product {
        name: "cartridge.elf",
        sources: &["cart", "sdk/assets", "sdk/terrain", "emulator/project/src/settings.rs"],
        build: || built_in_cartridge().into(),
    },
    Product {
        name: "runtime.wasm",
        sources: &["emulator/machine", "emulator/web"],
        build: web_runtime,
    },
];

fn main() -> io::Result<ExitCode> {
    let only_check = env::args().any(|argument| argument == "--check");
    let mut status = ExitCode::SUCCESS;
    for product in PRODUCTS {
        let path = root().join("emulator/built").join(product.name);
        let record = path.with_extension("digest");
        if only_check {
            if fs::read_to_string(record)? != digest(product, &path)? {
                eprintln!("{} is stale: run ./dev refresh, and commit the result", product.name);
                status = ExitCode::FAILURE;
            }
        } else {
            fs::write(&path, fs::read((product.build)())?)?;
            fs::write(record, digest(product, &path)?)?;
        }
    }
    Ok(status)
}

/// Covers the built file too, so that neither it nor its sources can change alone.
fn digest(product: &Product, built: &Path) -> io::Result<String> {
    let mut hasher = Sha256::new_with_prefix(fs::read(built)?);
    for source in SDK.iter().chain(product.sources) {
        add_tree(&mut hasher, &root().join(source))?;
    }
    Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect::<String>() + "\n")
}

fn add_tree(hasher: &mut Sha256, path: &Path) -> io::Result<()> {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    if name.starts_with(b".") || name == b"target" {
        return Ok(());
    }
    hasher.update(name);
    if !path.is_dir() {
        hasher.update(Sha256::digest(fs::read(path)?));
        return Ok(());
    }
    let mut entries =
        fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    entries.sort();
    entries.iter().try_for_each(|entry| add_tree(hasher, entry))
}
