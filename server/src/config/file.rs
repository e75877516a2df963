//! Reading the TOML file, however it was saved, and saying exactly what is wrong with it.

use std::path::{Path, PathBuf};

use super::Config;

/// Why a config file cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    /// It cannot be read at all.
    #[error("cannot read the config file {}: {cause}", path.display())]
    Unreadable {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// One of its lines is wrong.
    #[error("{}, line {line}: {advice}", path.display())]
    Line {
        /// The file.
        path: PathBuf,
        /// The line, from 1.
        line: usize,
        /// What is wrong, and what to write instead.
        advice: String,
    },
}

/// A line's number, and what is wrong with it.
type Complaint = (usize, String);

impl Config {
    /// The settings in a file. Its relative paths start from the folder that it is in.
    pub fn read(path: &Path) -> Result<Self, ConfigError> {
        let bytes =
            std::fs::read(path).map_err(|cause| ConfigError::Unreadable { path: path.into(), cause })?;
        let mut config =
            parse(&bytes).map_err(|(line, advice)| ConfigError::Line { path: path.into(), line, advice })?;
        let folder = path.parent().unwrap_or(Path::new(""));
        let tls = config.tls.iter_mut().flat_map(|tls| [&mut tls.certificate, &mut tls.key]);
        for path in tls.chain([&mut config.data]).chain(&mut config.backups.folder) {
            *path = folder.join(&*path);
        }
        Ok(config)
    }
}

fn parse(bytes: &[u8]) -> Result<Config, Complaint> {
    let text = &crate::text_file::decoded(bytes);
    // A stray byte in a comment does no harm. One in a seed would silently make another Library.
    let garbled =
        |line: &str| !line.trim_start().starts_with('#') && line.contains(char::REPLACEMENT_CHARACTER);
    if let Some(index) = text.lines().position(garbled) {
        return Err((index + 1, "this line is not UTF-8; save the file again with that encoding".to_owned()));
    }
    let config: Config = toml::from_str(text).map_err(|fault| {
        let before = fault.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        let index = before.matches('\n').count();
        (index + 1, advise(fault.message(), text.lines().nth(index).unwrap_or_default()))
    })?;
    config.seed.as_deref().and_then(|seed| respelt_seed(text, seed)).map_or(Ok(config), Err)
}

/// TOML reads `1_000` and `0x10` as numbers, which would name another Library than the same words in a flag.
fn respelt_seed(text: &str, seed: &str) -> Option<Complaint> {
    text.lines().zip(1..).find_map(|(line, number)| {
        let (key, value) = line.split('#').next()?.split_once('=')?;
        let value = value.trim();
        let is_respelt = key.trim() == "seed" && !value.starts_with(['"', '\'']) && value != seed;
        is_respelt.then(|| (number, format!("`seed` needs quotes: seed = \"{value}\"")))
    })
}

fn advise(message: &str, line: &str) -> String {
    let message = message.trim().replace('\n', "; ");
    if message.starts_with("unknown field") {
        let mut names = message.split('`').skip(1).step_by(2);
        return unknown_key(names.next().unwrap_or_default(), &names.collect::<Vec<_>>());
    }
    let setting = line.split_once('=').map(|(key, value)| (key.trim(), value.trim()));
    if line.contains(['\u{201c}', '\u{201d}', '\u{2018}', '\u{2019}']) {
        "these quotes are curly; type straight ones (\")".to_owned()
    } else if line.contains(|letter: char| letter.is_whitespace() && !letter.is_ascii()) {
        "this line has a space that is not an ordinary one; type it again".to_owned()
    } else if let Some((key, value)) = setting {
        let bare = value.split(" #").next().unwrap_or(value).trim();
        let is_toml = toml::from_str::<toml::Table>(&format!("key = {value}")).is_ok();
        if value.contains('\\') {
            format!("`{key}`: a backslash in double quotes starts an escape; use / or single quotes")
        } else if !is_toml && !bare.is_empty() && !bare.contains(['"', '\'', '[']) {
            format!("`{key}` needs quotes: {key} = \"{bare}\"")
        } else if let Some((_, form)) =
            message.strip_prefix("invalid type").and_then(|it| it.split_once(", expected "))
        {
            format!("`{key}`: {bare} will not do; write {form}")
        } else {
            format!("`{key}`: {message}")
        }
    } else if line.trim_start().starts_with('[') {
        format!("{}: {message}", line.trim())
    } else {
        format!("{message}; a setting is written key = \"value\", and a comment starts with #")
    }
}

/// The example file names every key under its table, so it can say where a stray one belongs.
fn home_of(key: &str) -> Option<&'static str> {
    let mut table = "at the top, before any [table]";
    for line in super::EXAMPLE.lines().map(|line| line.trim_start_matches('#')) {
        if line.starts_with('[') {
            table = line;
        } else if line.split_once(" = ").is_some_and(|(name, _)| name == key) {
            return Some(table);
        }
    }
    None
}

fn unknown_key(key: &str, known: &[&str]) -> String {
    let likeness = |name: &str| strsim::jaro_winkler(&key.to_lowercase(), name);
    let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let shown = key.escape_debug();
    match (home_of(key), nearest.filter(|name| likeness(name) > 0.8)) {
        (Some(table), _) if table.starts_with('[') => format!("`{shown}` belongs under {table}"),
        (Some(top), _) => format!("`{shown}` belongs {top}"),
        (None, Some(name)) => format!("unknown key `{shown}`; did you mean `{name}`?"),
        (None, None) => format!("unknown key `{shown}`; the keys here are {}", known.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::{Backups, EXAMPLE, Limits};

    const PLAIN: &str =
        "seed = \"42\"\ntelnet = \"127.0.0.1:23\"\nproxies = [\"10.0.0.1/32\"]\n[limits]\nconnections = 5\n";

    #[test]
    fn a_file_means_the_same_however_it_was_saved_or_typed() {
        let expected = parse(PLAIN.as_bytes()).unwrap();
        assert_eq!(
            (expected.seed.as_deref(), expected.telnet.port(), expected.limits.connections),
            (Some("42"), 23, 5)
        );
        let marked = format!("\u{feff}{}", PLAIN.replace('\n', "\r\n"));
        let copies: [Vec<u8>; _] = [
            marked.clone().into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            PLAIN.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            PLAIN.replace('\n', "\r").into(),
            [b"# caf\xe9\n", PLAIN.as_bytes(), b"\x1a"].concat(),
            "seed=42\ntelnet=23\nproxies='10.0.0.1'\nlimits.connections=\"5\"".into(),
            PLAIN.replace("= 5", "= \"0,005\"").into(),
            PLAIN.replace("127.0.0.1", "localhost").replace("\"42\"", "\" 42 \"").into(),
        ];
        for copy in copies {
            assert_eq!(parse(&copy).as_ref(), Ok(&expected), "{}", String::from_utf8_lossy(&copy));
        }
    }

    #[test]
    fn a_mistake_is_named_with_its_line_and_a_way_out() {
        let cases: [(&[u8], usize, &str); _] = [
            (b"\r\nsede = 1", 2, "did you mean `seed`?"),
            (b"Public-URL = 'https://a.example'", 1, "did you mean `public_url`?"),
            (b"[limit]\nconnections = 1", 1, "did you mean `limits`?"),
            (b"[backups]\nzebra = 1", 2, "the keys here are every_hours, keep, folder"),
            (b"[limits]\n\nseed = 1", 3, "`seed` belongs at the top"),
            (b"guest_days = 1", 1, "belongs under [limits]"),
            (b"seed = moth # mine", 1, "seed = \"moth\""),
            (b"web = 0.0.0.0:80", 1, "web = \"0.0.0.0:80\""),
            (b"web = \"0.0.0.0\"", 1, "an address and port"),
            (b"seed = 4.2", 1, "some text in quotes"),
            (b"seed = 2024-01-01", 1, "2024-01-01 will not do; write some text in quotes"),
            (b"\nseed = 1_000 # mine", 2, "seed = \"1_000\""),
            (b"seed = \"\"", 1, "some text in quotes"),
            (b"seed = \"caf\xe9\"", 1, "not UTF-8"),
            ("seed = \u{201c}moth\u{201d}".as_bytes(), 1, "curly"),
            (b"data = \"games\\new\"", 1, "backslash"),
            (b"seed: moth", 1, "key = \"value\""),
            (b"exempt = [\n\"::1\",\n\"lan\",\n]", 3, "\"lan\" will not do"),
            (b"[limits]\nconnections = 0", 2, "1 or more"),
            (b"[tls]\nlisten = 992", 1, "certificate"),
        ];
        for (file, line, advice) in cases {
            let (found, said) = parse(file).unwrap_err();
            assert!(found == line && said.contains(advice) && !said.contains('\n'), "line {found}: {said}");
        }
    }

    #[test]
    fn the_example_shows_the_true_defaults() {
        assert_eq!(parse(EXAMPLE.as_bytes()), Ok(Config::default()));
        let live =
            |line: &'static str| line.strip_prefix('#').filter(|rest| !rest.starts_with(' ')).unwrap_or(line);
        let config = parse(EXAMPLE.lines().map(live).collect::<Vec<_>>().join("\n").as_bytes()).unwrap();
        assert_eq!(
            (config.limits, Backups { folder: None, ..config.backups }),
            (Limits::default(), Backups::default())
        );
        assert!(config.tls.is_some());
    }
}
