fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "card")]
    todojo_build::ui::card(std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR").as_ref());
}
