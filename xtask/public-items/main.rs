//! `public-items FILE…` reads each file of rustdoc's JSON, and writes a `.txt` beside it with a line
//! for each public item and its types.

use std::collections::BTreeSet;
use std::error::Error;
use std::fs;
use std::path::PathBuf;

use public_api::tokens::Token;
use public_api::{Builder, PublicItem};

fn main() -> Result<(), Box<dyn Error>> {
    for path in std::env::args_os().skip(1).map(PathBuf::from) {
        let library = Builder::from_rustdoc_json(&path)
            .omit_blanket_impls(true)
            .omit_auto_trait_impls(true)
            .omit_auto_derived_impls(true)
            .build()?;
        let lines: BTreeSet<_> = library.items().map(|item| line(item) + "\n").collect();
        fs::write(path.with_extension("txt"), String::from_iter(lines))?;
    }
    Ok(())
}

/// The item without what may change harmlessly: the paths of modules, which are mostly private,
/// and attributes and `const`, which cargo-semver-checks watches.
fn line(item: &PublicItem) -> String {
    let mut line = String::new();
    let mut tokens = item.tokens().peekable();
    while let Some(token) = tokens.next() {
        let is_left_out = match token {
            Token::Identifier(_) => tokens.next_if(|next| next.text() == "::").is_some(),
            Token::Annotation(_) => true,
            Token::Qualifier(word) => word == "const",
            _ => false,
        };
        if !is_left_out {
            line += token.text();
        }
    }
    line.split_whitespace().collect::<Vec<_>>().join(" ")
}
