//! Decides whether this build gets the threaded interpreter, and how much of it. See `src/cpu`.

fn main() {
    let is = |variable, values: &[&str]| {
        std::env::var(variable).is_ok_and(|value| values.contains(&&*value))
    };
    println!("cargo::rustc-check-cfg=cfg(threaded, release)");
    println!("cargo::rerun-if-changed=build.rs");
    if is("PROFILE", &["release"]) {
        println!("cargo::rustc-cfg=release");
    }
    // Only here does the compiler turn calls in tail position into jumps.
    if is("OPT_LEVEL", &["2", "3"]) && is("CARGO_CFG_TARGET_ARCH", &["x86_64", "aarch64"]) {
        println!("cargo::rustc-cfg=threaded");
    }
}
