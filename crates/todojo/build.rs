use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed=layout.ld");
    let variable = |name| env::var(name).unwrap_or_default();
    // A linker of the user's choice, such as mold, may not read scripts.
    let is_usual_linker =
        variable("RUSTC_LINKER").is_empty() && variable("CARGO_ENCODED_RUSTFLAGS").is_empty();
    if variable("CARGO_CFG_TARGET_OS") == "linux" && variable("PROFILE") == "release" && is_usual_linker {
        println!("cargo::rustc-link-arg-bins=-T{}/layout.ld", variable("CARGO_MANIFEST_DIR"));
    }
    #[cfg(feature = "card")]
    todojo_ui_build::card(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR").as_ref());
}
