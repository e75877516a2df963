//! `set`: the player's saved overrides of what their client reported, and the pager.

use std::ops::RangeInclusive;

use endpaper_protocol::text::{Align, Block, Cell, Line, Picture, Rgb, Role, Span, Table};
use endpaper_protocol::window::{Charset, Colours, Overrides, Window};

use crate::messages::{self, refuse, say, words};
use crate::parser::{Command, Verb, nearest, quoted};
use crate::player::Settings;
use crate::presence::Shadows;
use crate::turn::{Done, Turn};

pub(crate) const VERBS: &[Verb] = &[("set", set)];

const WIDTHS: RangeInclusive<u16> = Window::NARROWEST..=250;
const HEIGHTS: RangeInclusive<u16> = 5..=250;

/// Things, each with the words for it. The first word is the one that is shown.
type Names<T> = [(T, &'static [&'static str])];

#[derive(Clone, Copy, PartialEq)]
enum Setting {
    Colour,
    Charset,
    Width,
    Height,
    ScreenReader,
    Pager,
    Shadows,
}

const SETTINGS: &Names<Setting> = &[
    (Setting::Colour, &["colour", "color", "colours", "colors", "ansi"]),
    (Setting::Charset, &["charset", "encoding"]),
    (Setting::Width, &["width", "columns", "wrap"]),
    (Setting::Height, &["height", "rows"]),
    (Setting::ScreenReader, &["screenreader", "screen-reader", "screen", "spoken"]),
    (Setting::Pager, &["pager", "paging"]),
    (Setting::Shadows, &["shadows", "shadow", "presence", "presences"]),
];
const COLOURS: &Names<Colours> = &[
    (Colours::True, &["true", "truecolour", "truecolor", "24-bit", "24bit"]),
    (Colours::Palette, &["256"]),
    (Colours::Sixteen, &["16", "ansi", "on"]),
    (Colours::None, &["none", "off", "no", "0"]),
];
const CHARSETS: &Names<Charset> = &[
    (Charset::Utf8, &["utf-8", "utf8", "unicode"]),
    (Charset::Latin1, &["latin-1", "latin1", "iso-8859-1"]),
    (Charset::Ascii, &["ascii", "us-ascii"]),
];
const SHADOWS: &Names<Shadows> =
    &[(Shadows::On, &["on", "all"]), (Shadows::Quiet, &["quiet", "low"]), (Shadows::Off, &["off", "none"])];
const SWITCH: &Names<bool> = &[(true, &["on", "yes", "true"]), (false, &["off", "no", "false"])];

fn named<T: Copy>(names: &Names<T>, word: &str) -> Option<T> {
    names.iter().find(|(_, words)| words.contains(&word)).map(|&(thing, _)| thing)
}

fn name_of<T: PartialEq>(names: &Names<T>, thing: T) -> &'static str {
    names.iter().find(|(known, _)| *known == thing).map_or("", |(_, words)| words[0])
}

fn set(turn: &mut Turn, command: &Command) -> Done {
    // A setting's name is a command by itself, as `screen reader` is at the greeting.
    let said = command.said.split(' ').take_while(|word| named(SETTINGS, word).is_some());
    let rest = command.rest.split([' ', '=']).filter(|word| !matches!(*word, "" | "to" | "reader"));
    let mut words = said.chain(rest);
    let (name, choice) = (words.next(), words.collect::<String>());
    let Some(name) = name else {
        list(turn);
        return Ok(());
    };
    if matches!(name, "defaults" | "default" | "auto" | "reset") {
        (turn.player.settings.overrides, turn.player.settings.paged) = (Overrides::default(), false);
        turn.player.settings.shadows = Shadows::default();
        turn.window = turn.context.window;
        say!(turn, "settings.forgotten");
        return Ok(());
    }
    let Some(setting) = named(SETTINGS, name) else {
        return match nearest(name, SETTINGS.iter().map(|(_, words)| words[0])) {
            Some(meant) => refuse!(turn, "settings.did_you_mean", word = quoted(name), meant = meant),
            None => refuse!(turn, "settings.unknown", word = quoted(name)),
        };
    };
    setting.change(turn, if choice.is_empty() && command.said.starts_with("screen") { "on" } else { &choice })
}

fn list(turn: &mut Turn) {
    let row = |&(setting, names): &(Setting, &[&'static str])| {
        let name = Span::new(Role::Command, names[0]);
        vec![vec![name], setting.value(turn), setting.choices()]
    };
    let rows = SETTINGS.iter().map(row).collect();
    let head = ["settings.setting", "settings.now", "settings.choices"].map(|key| words!(turn, key)).into();
    turn.show(Block::Table(Table { columns: vec![Align::Left; 3], head, rows, foot: Vec::new() }));
    turn.gap();
    say!(turn, "settings.how");
}

impl Setting {
    fn change(self, turn: &mut Turn, choice: &str) -> Done {
        let (name, choices) = (name_of(SETTINGS, self), self.choices());
        if choice.is_empty() {
            say!(turn, "settings.shown", name = name, value = self.value(turn), choices = choices);
            return Ok(());
        }
        if self.choose(&mut turn.player.settings, choice).is_none() {
            return refuse!(
                turn,
                "settings.no_such_choice",
                name = name,
                word = quoted(choice),
                choices = choices
            );
        }
        turn.window = turn.context.window.with(&turn.player.settings.overrides);
        let name = if self == Self::ScreenReader { "screen reader" } else { name };
        say!(turn, "settings.changed", name = name, value = self.value(turn));
        self.show_sample(turn);
        Ok(())
    }

    /// Changes nothing if `word` is not one of the choices.
    fn choose(self, settings: &mut Settings, word: &str) -> Option<()> {
        fn unless_auto<T>(word: &str, chosen: Option<T>) -> Option<Option<T>> {
            if matches!(word, "auto" | "default") { Some(None) } else { chosen.map(Some) }
        }
        let within = |range: RangeInclusive<u16>| word.parse().ok().filter(|number| range.contains(number));
        let overrides = &mut settings.overrides;
        match self {
            Self::Colour => overrides.colours = unless_auto(word, named(COLOURS, word))?,
            Self::Charset => overrides.charset = unless_auto(word, named(CHARSETS, word))?,
            Self::Width => overrides.columns = unless_auto(word, within(WIDTHS))?,
            Self::Height => overrides.rows = unless_auto(word, within(HEIGHTS))?,
            Self::ScreenReader => overrides.spoken = unless_auto(word, named(SWITCH, word))?,
            Self::Shadows => settings.shadows = unless_auto(word, named(SHADOWS, word))?.unwrap_or_default(),
            Self::Pager => settings.paged = unless_auto(word, named(SWITCH, word))?.unwrap_or_default(),
        }
        Some(())
    }

    fn value(self, turn: &Turn) -> Line {
        let (window, chosen) = (turn.window, turn.player.settings.overrides);
        let (value, is_chosen) = match self {
            Self::Colour => (name_of(COLOURS, window.colours).to_owned(), chosen.colours.is_some()),
            Self::Charset => (name_of(CHARSETS, window.charset).to_owned(), chosen.charset.is_some()),
            Self::Width => (window.columns.to_string(), chosen.columns.is_some()),
            Self::Height => (window.rows.to_string(), chosen.rows.is_some()),
            Self::ScreenReader => (name_of(SWITCH, window.spoken).to_owned(), chosen.spoken.is_some()),
            Self::Shadows => (name_of(SHADOWS, turn.player.settings.shadows).to_owned(), true),
            Self::Pager => (name_of(SWITCH, turn.player.settings.paged).to_owned(), true),
        };
        if is_chosen { vec![Span::plain(value)] } else { words!(turn, "settings.detected", value = value) }
    }

    fn choices(self) -> Line {
        messages::fill(&format!("settings.choices_of.{}", name_of(SETTINGS, self)), 0, &[])
    }

    fn show_sample(self, turn: &mut Turn) {
        let Window { colours, charset, spoken, columns, .. } = turn.window;
        match self {
            _ if spoken => {}
            Self::Colour if colours > Colours::Sixteen => {
                say!(turn, "settings.sample.colour");
                let width = columns.min(48);
                let shade = |column| {
                    let blue = (column * 255 / (width - 1)) as u8;
                    Cell { ground: Some(Rgb(255 - blue, 64, blue)), ..Cell::new(' ', b' ') }
                };
                turn.show(Block::Picture(Picture {
                    width,
                    cells: (0..width).map(shade).collect(),
                    ..Picture::default()
                }));
            }
            Self::Charset if charset > Charset::Ascii => {
                say!(turn, "settings.sample.charset", glyphs = words!(turn, "settings.sample.glyphs"));
            }
            _ => {}
        }
    }
}
