//! The game's replies, kept in `content/messages/` and named `file.key`, or `folder.file.key`.
//!
//! `content/messages/parser.toml` opens with the format.

mod english;
mod slot;
mod template;

use std::sync::LazyLock;

use endpaper_protocol::text::{Line, Span};
pub(crate) use english::{capitalised, joined, number_in_words};
use foldhash::{HashMap, HashMapExt};
pub(crate) use slot::{Slot, Slots};
pub(crate) use template::Template;

use crate::content::File;

/// A message as a [`Line`]: `words!(turn, "walking.shut.no_keys", key = letter)`.
macro_rules! words {
    ($turn:expr, $key:expr $(, $slot:ident = $value:expr)* $(,)?) => {
        $crate::messages::fill($key, $turn.variety(), &[$((stringify!($slot), &$value)),*])
    };
}

/// Adds a message to the reply, as a paragraph.
macro_rules! say {
    ($turn:expr, $($message:tt)*) => {{
        let line = $crate::messages::words!($turn, $($message)*);
        $turn.say(line)
    }};
}

/// Says a message and gives `Err(Stop::Refused)`, which drops the rest of the typed line.
macro_rules! refuse {
    ($turn:expr, $($message:tt)*) => {{
        $crate::messages::say!($turn, $($message)*);
        Err($crate::turn::Stop::Refused)
    }};
}

pub(crate) use {refuse, say, words};

static MESSAGES: LazyLock<HashMap<String, Vec<Template>>> = LazyLock::new(|| {
    let mut messages = HashMap::new();
    for file in File::all_in("messages") {
        gather(&file, table_of(&file), toml::Value::Table(file.parse()), &mut messages);
    }
    messages
});

/// What the keys of one file begin with.
fn table_of(file: &File) -> String {
    file.path.trim_start_matches("messages/").trim_end_matches(".toml").replace('/', ".")
}

fn gather(file: &File, key: String, value: toml::Value, messages: &mut HashMap<String, Vec<Template>>) {
    let forms = match value {
        toml::Value::Table(table) => {
            return table
                .into_iter()
                .for_each(|(name, inner)| gather(file, format!("{key}.{name}"), inner, messages));
        }
        toml::Value::Array(forms) => forms,
        form => vec![form],
    };
    let parse = |form: &toml::Value| {
        form.as_str().ok_or("it is not text").and_then(Template::parse).map(Template::for_good)
    };
    match forms.iter().map(parse).collect::<Result<Vec<_>, _>>() {
        Ok(forms) if !forms.is_empty() => messages.insert(key, forms),
        faulty => {
            let name = key.rsplit('.').next().unwrap_or_default();
            let line = file.text.lines().position(|line| line.starts_with(name)).unwrap_or(0) + 1;
            panic!("content/{}:{line}: {key}: {}", file.path, faulty.err().unwrap_or("it has no forms"))
        }
    };
}

/// Whether there is a message called `key`.
pub(crate) fn exists(key: &str) -> bool {
    MESSAGES.contains_key(key)
}

/// How many forms the message `key` has.
pub(crate) fn forms(key: &str) -> usize {
    MESSAGES.get(key).map_or(0, Vec::len)
}

/// The rest of the key of each message in `table`, in order. It reads every key, so is not for every turn.
pub(crate) fn names_in(table: &str) -> Vec<&'static str> {
    let mut names =
        Vec::from_iter(MESSAGES.keys().filter_map(|key| key.strip_prefix(table)?.strip_prefix('.')));
    names.sort_unstable();
    names
}

/// One form of the message `key`, chosen by `variety`, with its slots filled.
pub(crate) fn fill(key: &str, variety: u64, slots: &Slots) -> Line {
    match MESSAGES.get(key) {
        Some(forms) => forms[(variety % forms.len() as u64) as usize].fill(slots),
        None => {
            debug_assert!(false, "there is no message {key}");
            vec![Span::plain(key.to_owned())]
        }
    }
}

/// Every form of the message `key`, with its slots left out.
#[cfg(test)]
pub(crate) fn unfilled(key: &str) -> impl Iterator<Item = Line> + use<> {
    MESSAGES[key].iter().map(Template::unfilled)
}

/// A line's text, without its styles.
pub(crate) fn plain(line: &[Span]) -> String {
    let mut text = String::with_capacity(line.iter().map(|span| span.text.len()).sum());
    text.extend(line.iter().map(|span| &*span.text));
    text
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    fn check_sources(folder: &Path, files: &[File], missing: &mut Vec<String>) {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                check_sources(&path, files, missing);
                continue;
            }
            for (line, number) in std::fs::read_to_string(&path).unwrap().lines().zip(1..) {
                let is_key = |text: &&str| {
                    text.split_once('.').is_some_and(|(stem, _)| {
                        files.iter().any(|file| table_of(file).split('.').next() == Some(stem))
                    }) && text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_' | b'.'))
                        && ![".toml", ".txt", "."].iter().any(|ending| text.ends_with(ending))
                };
                let is_table = |key: &str| MESSAGES.keys().any(|known| known.starts_with(&format!("{key}.")));
                let keys = line.split('"').skip(1).step_by(2).filter(is_key);
                let unknown = keys.filter(|key| !exists(key) && !is_table(key));
                missing.extend(unknown.map(|key| format!("{}:{number}: no message {key}", path.display())));
            }
        }
    }

    #[test]
    fn every_message_that_the_code_names_is_written() {
        let mut missing = Vec::new();
        check_sources(
            &Path::new(env!("CARGO_MANIFEST_DIR")).join("src"),
            &File::all_in("messages"),
            &mut missing,
        );
        assert!(missing.is_empty(), "{}", missing.join("\n"));
    }
}
