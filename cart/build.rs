//! Converts what `cart.ron` lists: worlds, sprites, sounds and music.

fn main() {
    axel8_assets::build();
    // The assembler's own labels would add 400 KB to a file that ships inside the emulator.
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "none") {
        println!("cargo::rustc-link-arg-bins=--discard-locals");
    }
}
