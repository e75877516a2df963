//! The data files under `content/`, embedded in the binary.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::de::DeserializeOwned;

#[derive(rust_embed::Embed)]
#[folder = "content"]
struct Embedded;

/// Every file, by path. A debug build reads them from disk, and does so all at once, at start-up: later there
/// may be no file descriptor to spare, or a writer may be half way through an edit.
static FILES: LazyLock<BTreeMap<Cow<str>, Cow<[u8]>>> = LazyLock::new(|| {
    let read =
        |path: &str| Embedded::get(path).unwrap_or_else(|| panic!("content/{path} cannot be read")).data;
    Embedded::iter().map(|path| (path.clone(), read(&path))).collect()
});

/// One data file.
pub(crate) struct File {
    /// Its path below `content/`.
    pub path: &'static str,
    /// What it holds.
    pub text: &'static str,
}

impl File {
    /// The file at `path` below `content/`. Tests load every file, so a fault here never ships.
    pub fn open(path: &str) -> Self {
        let (path, bytes) = FILES.get_key_value(path).unwrap_or_else(|| panic!("content/{path} is missing"));
        Self { path, text: str::from_utf8(bytes).unwrap_or_else(|_| panic!("content/{path} is not UTF-8")) }
    }

    /// Every file in and below `folder`, in order of path.
    pub fn all_in(folder: &str) -> Vec<Self> {
        let inside = |path: &&Cow<str>| path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'));
        FILES.keys().filter(inside).map(|path| Self::open(path)).collect()
    }

    /// Its name, less folder and extension.
    pub fn stem(&self) -> &str {
        let name = self.path.rsplit('/').next().unwrap_or_default();
        name.split('.').next().unwrap_or_default()
    }

    /// Reads it as TOML. A fault is reported with its file and line.
    pub fn parse<T: DeserializeOwned>(&self) -> T {
        toml::from_str(self.text).unwrap_or_else(|fault| panic!("content/{}: {fault}", self.path))
    }
}
