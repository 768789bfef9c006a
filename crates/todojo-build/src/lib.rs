//! What the build scripts of the sidecar and the app share.

pub mod ui;

/// Has the linker order a release program's code by `layout.ld`.
pub fn group_code() {
    let variable = |name| std::env::var(name).unwrap_or_default();
    // A linker of the user's choice, such as mold, may not read scripts.
    let is_usual_linker =
        variable("RUSTC_LINKER").is_empty() && variable("CARGO_ENCODED_RUSTFLAGS").is_empty();
    if variable("CARGO_CFG_TARGET_OS") == "linux" && variable("PROFILE") == "release" && is_usual_linker {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/layout.ld");
        println!("cargo::rerun-if-changed={script}");
        println!("cargo::rustc-link-arg-bins=-T{script}");
    }
}
