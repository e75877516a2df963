//! Spans as JSON.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::render::inert;
use crate::text::{Rgb, Role, Span};

/// Text without control codes or direction overrides, so that it is safe wherever a client prints it.
pub(super) struct Inert<'a>(pub &'a str);

impl Serialize for Inert<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&inert(self.0))
    }
}

/// A colour as `#rrggbb`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Hex(pub Rgb);

impl Serialize for Hex {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Rgb(red, green, blue) = self.0;
        serializer.collect_str(&format_args!("#{red:02x}{green:02x}{blue:02x}"))
    }
}

/// A line of spans.
pub(super) struct Runs<'a>(pub &'a [Span]);

impl Runs<'_> {
    pub(super) fn each(lines: &[Vec<Span>]) -> Vec<Runs<'_>> {
        lines.iter().map(|line| Runs(line)).collect()
    }
}

impl Serialize for Runs<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(Run))
    }
}

/// A line for a package to carry, in the form that blocks give it.
pub struct Spans(pub Vec<Span>);

impl Serialize for Spans {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Runs(&self.0).serialize(serializer)
    }
}

struct Run<'a>(&'a Span);

impl Serialize for Run<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let span = self.0;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("text", &Inert(&span.text))?;
        if span.role != Role::Plain {
            map.serialize_entry("role", name(span.role))?;
        }
        if let Role::Swelling(level) = span.role {
            map.serialize_entry("level", &level)?;
        }
        if let Some(colour) = span.colour {
            map.serialize_entry("colour", &Hex(colour))?;
        }
        if let Some(command) = &span.command {
            map.serialize_entry("command", &Inert(command))?;
        }
        map.end()
    }
}

fn name(role: Role) -> &'static str {
    match role {
        Role::Plain => "plain",
        Role::Title => "title",
        Role::Address => "address",
        Role::Exit => "exit",
        Role::Thing => "thing",
        Role::Command => "command",
        Role::Emphasis => "emphasis",
        Role::Faint => "faint",
        Role::Written => "written",
        Role::Warning => "warning",
        Role::Presence => "presence",
        Role::Swelling(_) => "swelling",
    }
}

/// A line without its styles.
pub(super) fn words(spans: &[Span]) -> String {
    spans.iter().map(|span| &*span.text).collect()
}
