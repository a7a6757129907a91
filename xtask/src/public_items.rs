//! Comparing every public item, with its types, with the list in `fixtures/promises/rust`.
//!
//! This sees what cargo-semver-checks does not: a parameter, a result or a field that changes its
//! type, and a re-export that has gone. It also makes each new item a line that somebody has to add.

use std::collections::BTreeSet;
use std::fs;

use crate::output::Failure;
use crate::package;
use crate::rustdoc::{self, Items};
use crate::tool::Tool;

const PROMISES: &str = "fixtures/promises/rust";

pub(crate) fn check() -> Result<(), Failure> {
    let root = crate::root();
    let mut packages = package::published(&root)?;
    packages.retain(|it| package::library(it).is_some());
    let folder = rustdoc::document(&root, &packages, Items::Public, "public")?;
    let libraries: Vec<_> = packages.iter().filter_map(package::library).collect();
    Tool::new("cargo run --quiet --locked --package public-items --")
        .args(libraries.iter().map(|library| folder.join(format!("{library}.json"))))
        .run()?;

    let mut faults = Vec::new();
    for library in libraries {
        let file = format!("{library}.txt");
        let offered = fs::read_to_string(folder.join(&file)).map_err(Failure::new)?;
        let promised = fs::read_to_string(root.join(PROMISES).join(&file)).unwrap_or_default();
        faults.extend(
            differences(&promised, &offered).iter().map(|fault| format!("{file}: {fault}")),
        );
    }
    if faults.is_empty() {
        return Ok(());
    }
    let (faults, folder) = (faults.join("\n  "), folder.display());
    Err(Failure::new(format!("in {PROMISES}:\n  {faults}\nToday's lists are in {folder}.")))
}

fn differences(promised: &str, offered: &str) -> Vec<String> {
    let promised: BTreeSet<_> = promised.lines().collect();
    let offered: BTreeSet<_> = offered.lines().collect();
    let gone = promised.difference(&offered).map(|item| format!("bring back `{item}`"));
    let new = offered.difference(&promised).map(|item| format!("hide or add `{item}`"));
    gone.chain(new).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_changed_type_is_an_item_gone_and_a_new_one() {
        let faults = super::differences("pub A::b: u8\npub mod a", "pub A::b: u16\npub mod a");
        assert_eq!(faults, ["bring back `pub A::b: u8`", "hide or add `pub A::b: u16`"]);
    }
}
