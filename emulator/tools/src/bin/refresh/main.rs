//! Rebuilds the files that the emulator's package carries ready-made, or with `--check`, fails if
//! they are stale. It compares a digest of their sources, since bytes differ between compilers.

mod notices;

use axel8_tests::{built_in_cartridge, outcome, root, web::profiler_replayer, web::web_runtime};
use sha2::{Digest, Sha256};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs, io};

/// A file in `emulator/built`.
struct Product {
    name: &'static str,
    /// The package that it is built from, and the target. Cargo knows all that goes into that.
    package: &'static str,
    target: &'static str,
    /// The code that says how to build it.
    recipe: &'static [&'static str],
    build: fn() -> PathBuf,
}

const PRODUCTS: &[Product] = &[
    Product {
        name: "cartridge.elf",
        package: "axel8-cart",
        target: axel8_project::TARGET,
        recipe: &["tests/src/cartridges.rs", "emulator/project/src"],
        build: || built_in_cartridge().into(),
    },
    Product {
        name: "runtime.wasm",
        package: "axel8-web",
        target: axel8_tests::web::TARGET,
        recipe: &["tests/src/web.rs", "emulator/project/src"],
        build: web_runtime,
    },
    Product {
        name: "profiler.wasm",
        package: "axel8-profiler-web",
        target: axel8_tests::web::TARGET,
        recipe: &["tests/src/web.rs", "emulator/project/src"],
        build: profiler_replayer,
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
    for (file, text) in notices::all()? {
        if !only_check {
            fs::write(root().join(file), text)?;
        } else if fs::read_to_string(root().join(file))? != text {
            eprintln!("{file} is stale: run ./dev refresh, and commit the result");
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}

/// Covers the built file too, so that neither it nor its sources can change alone.
fn digest(product: &Product, built: &Path) -> io::Result<String> {
    let mut hasher = Sha256::new_with_prefix(fs::read(built)?);
    for file in product.recipe.iter().chain(&["Cargo.toml"]) {
        add_tree(&mut hasher, &root().join(file))?;
    }
    for line in packages_in(product).lines() {
        // A line is `NAME VERSION (FOLDER) FEATURES`, with a folder only for our own packages.
        let own = line.split_once(&format!("({}", root().display()));
        match own.and_then(|(_, rest)| rest.split_once(')')) {
            Some((folder, features)) => {
                add_tree(&mut hasher, &root().join(&folder[1..]))?;
                hasher.update(features);
            }
            None => hasher.update(line),
        }
    }
    Ok(hasher.finalize().iter().map(|byte| format!("{byte:02x}")).collect::<String>() + "\n")
}

/// Each package that goes into a product, at the version that `Cargo.lock` gives it.
fn packages_in(product: &Product) -> String {
    let tree = ["tree", "--edges", "normal,build", "--prefix", "none", "--format", "{p} {f}"];
    cargo(&[&tree[..], &["--package", product.package, "--target", product.target]].concat())
}

/// What a Cargo command prints.
fn cargo(arguments: &[&str]) -> String {
    let mut cargo = Command::new(env!("CARGO"));
    outcome(cargo.current_dir(root()).args(arguments).arg("--locked")).success().stdout
}

/// Adds a file, or a folder without the other packages that lie in it.
fn add_tree(hasher: &mut Sha256, path: &Path) -> io::Result<()> {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    if name.starts_with(b".") || name == b"target" || name == b"examples" {
        return Ok(());
    }
    hasher.update(name);
    if !path.is_dir() {
        hasher.update(Sha256::digest(fs::read(path)?));
        return Ok(());
    }
    let mut entries =
        fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    entries.retain(|entry| !entry.join("Cargo.toml").exists());
    entries.sort();
    entries.iter().try_for_each(|entry| add_tree(hasher, entry))
}
