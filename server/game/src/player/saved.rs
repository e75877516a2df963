//! Saved values that know what has changed, and can take it back if the store fails.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::{Deref, DerefMut};
use std::str::FromStr;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// One record to be written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// The record's name, unique within a player.
    pub key: String,
    /// Its new value, or `None` to delete it.
    pub value: Option<Vec<u8>>,
}

/// A part of a player that is saved, as one record or as many.
pub(super) trait Part {
    /// Takes in one stored record. `entry` is what follows the part's name in its key.
    fn restore(&mut self, entry: &str, value: &[u8]) -> Result<(), String>;
    /// Accepts the last turn's changes for good.
    fn settle(&mut self);
    /// Lists what has changed since `settle`.
    fn changes(&mut self, name: &str, changes: &mut Vec<Change>);
    /// Takes back what has changed since `settle`.
    fn roll_back(&mut self);
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).expect("saved maps have text or number keys")
}

/// A field that this version does not know is refused, since the next write of the record would lose it.
fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    let (mut json, mut unknown) = (serde_json::Deserializer::from_slice(bytes), None);
    let value = serde_ignored::deserialize(&mut json, |field| unknown = Some(field.to_string()));
    let value = value.and_then(|value| json.end().map(|()| value)).map_err(|fault| fault.to_string())?;
    unknown.map_or(Ok(value), |field| Err(format!("this version knows no field `{field}`")))
}

/// One small value, rewritten whole when it changes. Its size must not grow with the player's history.
#[derive(Default)]
pub(crate) struct Record<T> {
    value: T,
    /// The value as it stood before this turn first borrowed it mutably.
    before: Option<Box<T>>,
}

impl<T> Record<T> {
    /// Whether it may have changed this turn.
    pub fn is_touched(&self) -> bool {
        self.before.is_some()
    }
}

impl<T> Deref for Record<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: Clone> DerefMut for Record<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.before.get_or_insert_with(|| Box::new(self.value.clone()));
        &mut self.value
    }
}

impl<T: PartialEq + Serialize + DeserializeOwned> Part for Record<T> {
    fn restore(&mut self, _: &str, value: &[u8]) -> Result<(), String> {
        decode(value).map(|value| self.value = value)
    }

    fn settle(&mut self) {
        self.before = None;
    }

    fn changes(&mut self, name: &str, changes: &mut Vec<Change>) {
        if self.before.as_deref().is_some_and(|before| *before != self.value) {
            changes.push(Change { key: name.to_owned(), value: Some(encode(&self.value)) });
        }
    }

    fn roll_back(&mut self) {
        if let Some(before) = self.before.take() {
            self.value = *before;
        }
    }
}

/// A map that may grow large, with a record for each entry. It reads as a `BTreeMap`.
pub(crate) struct Ledger<K, V> {
    entries: BTreeMap<K, V>,
    /// What each entry touched this turn held before.
    before: BTreeMap<K, Option<V>>,
}

impl<K, V> Default for Ledger<K, V> {
    fn default() -> Self {
        Self { entries: BTreeMap::new(), before: BTreeMap::new() }
    }
}

impl<K, V> Deref for Ledger<K, V> {
    type Target = BTreeMap<K, V>;

    fn deref(&self) -> &Self::Target {
        &self.entries
    }
}

impl<K: Ord + Clone, V: Clone> Ledger<K, V> {
    /// Sets an entry.
    pub fn insert(&mut self, key: K, value: V) {
        self.touch(&key);
        self.entries.insert(key, value);
    }

    /// Deletes an entry, and gives what it held.
    pub fn remove(&mut self, key: &K) -> Option<V> {
        self.touch(key);
        self.entries.remove(key)
    }

    /// An entry to be changed in place, made if it is new.
    pub fn edit(&mut self, key: K) -> &mut V
    where
        V: Default,
    {
        self.touch(&key);
        self.entries.entry(key).or_default()
    }

    /// Whether any entry has been set, deleted or edited in this turn.
    pub fn is_touched(&self) -> bool {
        !self.before.is_empty()
    }

    fn touch(&mut self, key: &K) {
        self.before.entry(key.clone()).or_insert_with(|| self.entries.get(key).cloned());
    }
}

impl<K, V> Part for Ledger<K, V>
where
    K: Ord + Display + FromStr,
    V: PartialEq + Serialize + DeserializeOwned,
{
    fn restore(&mut self, entry: &str, value: &[u8]) -> Result<(), String> {
        self.entries.insert(entry.parse().map_err(|_| "its key cannot be read")?, decode(value)?);
        Ok(())
    }

    fn settle(&mut self) {
        self.before.clear();
    }

    fn changes(&mut self, name: &str, changes: &mut Vec<Change>) {
        for (key, before) in &self.before {
            let now = self.entries.get(key);
            if now != before.as_ref() {
                changes.push(Change { key: format!("{name}/{key}"), value: now.map(encode) });
            }
        }
    }

    fn roll_back(&mut self) {
        for (key, before) in std::mem::take(&mut self.before) {
            match before {
                Some(value) => self.entries.insert(key, value),
                None => self.entries.remove(&key),
            };
        }
    }
}
