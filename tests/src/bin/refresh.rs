//! Rebuilds the files that the emulator's package carries ready-made.

fn main() -> std::io::Result<()> {
    let built = axel8_tests::root().join("emulator/built");
    std::fs::write(built.join("cartridge.elf"), std::fs::read(axel8_tests::built_in_cartridge())?)
}
