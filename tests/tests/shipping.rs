//! The files that the emulator's package carries ready-made, and the paths in what is shipped.

use axel8_tests::assembly::assemble;
use axel8_tests::{axel8, built_in_cartridge, outcome, root};
use object::{Object, ObjectSection, ObjectSymbol};
use std::fs;
use std::io::Write;

#[test]
fn the_rom_fits_a_published_crate_and_has_symbols_and_line_tables() {
    for path in [built_in_cartridge(), &root().join("emulator/built/cartridge.elf")] {
        let bytes = fs::read(path).unwrap();
        // A registry takes 10 MB, packed. The ROM may have half of that.
        let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packer.write_all(&bytes).unwrap();
        let packed = packer.finish().unwrap().len();
        assert!(packed < 5_000_000, "{} packs to {packed} bytes", path.display());
        let elf = object::File::parse(&*bytes).unwrap();
        assert!(
            elf.symbols()
                .any(|symbol| symbol.name().is_ok_and(|name| name.contains("axel8_terrain")))
        );
        assert!(elf.section_by_name(".debug_line").is_some_and(|lines| lines.size() > 10_000));
    }
}

#[test]
fn no_built_file_holds_a_path_of_the_machine_that_built_it() {
    let committed =
        fs::read_dir(root().join("emulator/built")).unwrap().map(|entry| entry.unwrap().path());
    for path in committed.chain([built_in_cartridge().into()]) {
        let text = String::from_utf8_lossy(&fs::read(&path).unwrap()).into_owned();
        let checkout = root().to_str().unwrap();
        for trace in [
            checkout,
            "/home/",
            "/Users/",
            "/root/",
            "/tmp/",
            ".cargo/",
            ".rustup/",
            "index.crates",
        ] {
            assert!(!text.contains(trace), "{} holds {trace}", path.display());
        }
    }
}

#[test]
fn exporting_warns_of_a_path_in_the_home_folder() {
    let home = tempfile::tempdir().unwrap();
    for (source, is_private) in [(home.path().join("game.rs"), true), ("game.rs".into(), false)] {
        let elf = assemble(&format!("nop\n.ascii {:?}", source.to_str().unwrap()));
        fs::write(home.path().join("cart.elf"), elf).unwrap();
        let mut export = axel8(home.path());
        export.args(["export", "cart.elf", "--html", "a.html"]).env("HOME", home.path());
        assert_eq!(outcome(&mut export).success().stderr.contains("names files in"), is_private);
    }
}
