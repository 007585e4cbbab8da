//! Tells the linker how to lay out `engine.wasm`.

/// Room for the deepest nesting that the parser accepts, with plenty to spare.
const STACK_BYTES: usize = 4 << 20;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        println!("cargo::rustc-link-arg=-zstack-size={STACK_BYTES}");
        // The host adds the functions that it compiles.
        println!("cargo::rustc-link-arg=--export-table");
        println!("cargo::rustc-link-arg=--growable-table");
        println!("cargo::rustc-link-arg=--strip-all");
        println!("cargo::rustc-link-arg=--compress-relocations");
    }
}
