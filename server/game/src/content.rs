//! The data files under `content/`, embedded in the binary.

use std::borrow::Cow;

use serde::de::DeserializeOwned;

#[derive(rust_embed::Embed)]
#[folder = "content"]
struct Embedded;

/// One data file.
pub(crate) struct File {
    /// Its path below `content/`.
    pub path: Cow<'static, str>,
    /// What it holds.
    pub text: Cow<'static, str>,
}

impl File {
    /// The file at `path` below `content/`. Tests load every file, so a fault here never ships.
    pub fn open(path: impl Into<Cow<'static, str>>) -> Self {
        let path = path.into();
        let file = Embedded::get(&path).unwrap_or_else(|| panic!("content/{path} is missing"));
        let text = match file.data {
            Cow::Borrowed(bytes) => str::from_utf8(bytes).ok().map(Cow::Borrowed),
            Cow::Owned(bytes) => String::from_utf8(bytes).ok().map(Cow::Owned),
        };
        Self { text: text.unwrap_or_else(|| panic!("content/{path} is not UTF-8")), path }
    }

    /// Every file in and below `folder`, in order of path.
    pub fn all_in(folder: &str) -> Vec<Self> {
        let inside = |path: &Cow<str>| path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'));
        let mut paths: Vec<_> = Embedded::iter().filter(inside).collect();
        paths.sort();
        paths.into_iter().map(Self::open).collect()
    }

    /// Its name, less folder and extension.
    pub fn stem(&self) -> &str {
        let name = self.path.rsplit('/').next().unwrap_or_default();
        name.split('.').next().unwrap_or_default()
    }

    /// Reads it as TOML. A fault is reported with its file and line.
    pub fn parse<T: DeserializeOwned>(&self) -> T {
        toml::from_str(&self.text).unwrap_or_else(|fault| panic!("content/{}: {fault}", self.path))
    }
}
