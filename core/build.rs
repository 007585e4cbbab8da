//! Tells `runner`'s build script where this crate's source is, so that it can build `engine.wasm`
//! wherever Cargo has put the two crates.

fn main() {
    println!(r#"cargo::rustc-check-cfg=cfg(engine_part, values("arithmetic", "rest"))"#);
    let source = std::env::var("CARGO_MANIFEST_DIR").expect("Cargo names the crate's folder");
    println!("cargo::metadata=source={source}");
    println!("cargo::rerun-if-changed=build.rs");
}
