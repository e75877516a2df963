//! The data files under `content/`, which are compiled in.

/// Parses the TOML file at a path below `content/`. The tests read every one, so a fault here never ships.
macro_rules! load {
    ($path:literal) => {
        toml::from_str(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/content/", $path)))
            .unwrap_or_else(|fault| panic!("content/{}: {fault}", $path))
    };
}

pub(crate) use load;
