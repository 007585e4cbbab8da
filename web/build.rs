//! Lists the files of `examples/` for the page, so that adding a file adds an example.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=../examples");
    let mut paths = fs::read_dir("../examples")?
        .map(|entry| entry.map(|entry| entry.path()))
        .collect::<Result<Vec<_>, _>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "mlir"));
    paths.sort();
    let mut list = String::new();
    for path in paths {
        let (name, text) = (path.file_stem().unwrap_or_default(), fs::read_to_string(&path)?);
        write!(list, "Example {{ name: {name:?}, text: {text:?} }},")?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("examples.rs"), format!("&[{list}]"))?)
}
