//! The data files in `content/books`, each read once.

use rust_embed::Embed;
use serde::de::DeserializeOwned;

#[derive(Embed)]
#[folder = "content/books"]
struct Files;

/// Parses one file. They ship inside the program and every test of a book reads them, so a fault is a bug.
pub(super) fn load<T: DeserializeOwned>(name: &str) -> T {
    let file = Files::get(name).unwrap_or_else(|| panic!("content/books/{name} is missing"));
    toml::from_slice(&file.data).unwrap_or_else(|error| panic!("content/books/{name}: {error}"))
}
