//! Decides whether this build gets the threaded interpreter. See `src/cpu/threaded.rs`.

fn main() {
    let is = |variable, values: &[&str]| {
        std::env::var(variable).is_ok_and(|value| values.contains(&&*value))
    };
    println!("cargo::rustc-check-cfg=cfg(threaded)");
    println!("cargo::rerun-if-changed=build.rs");
    // Only here does the compiler turn calls in tail position into jumps.
    if is("OPT_LEVEL", &["2", "3"]) && is("CARGO_CFG_TARGET_ARCH", &["x86_64", "aarch64"]) {
        println!("cargo::rustc-cfg=threaded");
    }
}
