//! `bindgen MODULE FOLDER` writes a module's JavaScript bindings, and the TypeScript types of the
//! JSON that passes through them. Unlike an installed `wasm-bindgen` command, it always has the
//! version that `Cargo.lock` gives the library.

use std::error::Error;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use quoridor_controls::{Cue, Input, Press, Request};
use quoridor_web::Frame;
use ts_rs::{Config, TS};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else {
        return Err("usage: bindgen MODULE FOLDER".into());
    };
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;
    write_types(&Path::new(folder).join("types"))
}

/// Writes a file for each type, and an `index.ts` that has them all.
fn write_types(folder: &Path) -> Result<(), Box<dyn Error>> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    let config = Config::new().with_out_dir(folder);
    for export in [
        Frame::export_all,
        Cue::export_all,
        Input::export_all,
        Press::export_all,
        Request::export_all,
    ] {
        export(&config)?;
    }
    let mut index = String::new();
    for file in fs::read_dir(folder)? {
        let name = file?.path().file_stem().unwrap_or_default().display().to_string();
        writeln!(index, "export type * from \"./{name}\";")?;
    }
    fs::write(folder.join("index.ts"), index)?;
    Ok(())
}
