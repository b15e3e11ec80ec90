//! Writes the linker script, with the memory map's addresses, where the linker will find it.

use std::{env, fs, io, path::Path};

#[allow(dead_code, reason = "the linker needs only two regions")]
#[path = "src/spec/memory.rs"]
mod memory;

fn main() -> io::Result<()> {
    let mut script = String::new();
    for (name, region) in [("work_ram", memory::WORK_RAM), ("rom", memory::ROM)] {
        script +=
            &format!("__{name}_start = {:#x};\n__{name}_end = {:#x};\n", region.start, region.end);
    }
    script += include_str!("link.x");

    let folder = env::var("OUT_DIR").map_err(io::Error::other)?;
    println!("cargo::rustc-link-search={folder}");
    println!("cargo::rerun-if-changed=build.rs");
    fs::write(Path::new(&folder).join("axel8.x"), script)
}
