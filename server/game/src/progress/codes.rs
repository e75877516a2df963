//! The elevators' keypad and the Heart's door. Every symbol can be given by its name or number as well as itself.

use std::sync::LazyLock;

use endpaper_protocol::text::{Block, Cell, Line, Picture, Role, Span};
use endpaper_protocol::window::{Charset, Window};
use endpaper_world::thread::CODE_LENGTH;
use endpaper_world::{Address, World};
use serde::Deserialize;

use crate::content::File;
use crate::ending::{Deed, remember};
use crate::messages::{plain, refuse, say, words};
use crate::parser::{self, Command, quoted};
use crate::turn::{Done, Stop, Turn};
use crate::walking::{self, Pace};

/// `content/symbols.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Symbols {
    keypad: Vec<(char, String)>,
    door: Vec<(char, String)>,
}

static SYMBOLS: LazyLock<Symbols> = LazyLock::new(|| File::open("symbols.toml").parse());

/// A symbol's name, after its glyph where that can be drawn.
fn shown(window: &Window, (glyph, name): &(char, String)) -> String {
    if window.charset == Charset::Utf8 && !window.spoken { format!("{glyph} {name}") } else { name.clone() }
}

/// The elevators' code. Tapping it keys it in.
pub(super) fn code_in_words(world: &World, window: &Window) -> Line {
    let symbols = world.thread().code.map(|symbol| &SYMBOLS.keypad[usize::from(symbol)]);
    vec![
        Span::new(Role::Thing, symbols.map(|symbol| shown(window, symbol)).join(", "))
            .sending(code_command(world)),
    ]
}

/// The command that takes an elevator below.
pub(super) fn code_command(world: &World) -> String {
    pressing(&SYMBOLS.keypad, world.thread().code)
}

fn pressing(symbols: &[(char, String)], code: [u8; CODE_LENGTH]) -> String {
    format!("press {}", code.map(|symbol| symbols[usize::from(symbol)].1.as_str()).join(" "))
}

/// One sign of the passcode, and its number on the door.
pub(super) fn sign_in_words(world: &World, window: &Window, index: u8) -> (Span, u32) {
    let sign = &SYMBOLS.door[usize::from(world.thread().passcode[usize::from(index)])];
    (Span::new(Role::Thing, shown(window, sign)), sign.0.into())
}

/// The command that opens the Heart.
pub(super) fn passcode_command(world: &World) -> String {
    pressing(&SYMBOLS.door, world.thread().passcode)
}

pub(super) fn show_keypad(turn: &mut Turn) {
    let window = turn.window;
    let keys =
        SYMBOLS.keypad.iter().zip(1..).map(|(symbol, number)| format!("{number} {}", shown(&window, symbol)));
    say!(turn, "codes.keypad.look", keys = Vec::from_iter(keys).join(", "));
    if turn.player.progress.knows_code {
        say!(turn, "codes.keypad.known", code = code_in_words(turn.world, &window));
    }
}

fn is_at_door(turn: &mut Turn) -> bool {
    matches!(turn.here(), Address::MasterStair(..)) && turn.place().exit("heart").is_some()
}

/// Looks at the Heart's door, or at the part of it round one number.
pub(super) fn examine_door(turn: &mut Turn, command: &Command) -> Done {
    let named = command.rest.trim_start_matches("the ");
    let number = named.strip_prefix("door ").and_then(character);
    if !(matches!(named, "door" | "heart") || number.is_some()) || !is_at_door(turn) {
        return Err(Stop::Pass);
    }
    show_door(turn, number);
    Ok(())
}

pub(super) fn show_door(turn: &mut Turn, near: Option<char>) {
    const ROW: u32 = 16;
    say!(turn, "codes.door.look");
    let first = u32::from(near.unwrap_or('\u{2654}')) / ROW * ROW;
    let is_drawn =
        |glyph: &char| !glyph.is_control() && endpaper_protocol::render::cells(&glyph.to_string()) == 1;
    let cell = |number| Cell::new(char::from_u32(number).filter(is_drawn).unwrap_or('.'), b'#');
    let cells = (first..first + 3 * ROW).flat_map(|number| [cell(number), Cell::new(' ', b' ')]).collect();
    let spoken = plain(&words!(turn, "codes.door.spoken"));
    turn.gap();
    turn.show(Block::Picture(Picture { width: 2 * ROW as u16, cells, centred: true, spoken }));
    turn.gap();
    say!(turn, "codes.door.how", first = first);
    if turn.player.progress.signs.count_ones() as usize == CODE_LENGTH {
        say!(turn, "codes.door.known", command = passcode_command(turn.world));
    }
}

/// The character that a word gives: by name, by its number in decimal or as `U+` and hex, or as itself.
fn character(word: &str) -> Option<char> {
    let named = || SYMBOLS.door.iter().find(|(_, name)| name == word).map(|&(glyph, _)| glyph);
    let number = word.strip_prefix("u+").map_or(word.parse().ok(), |hex| u32::from_str_radix(hex, 16).ok());
    number.and_then(char::from_u32).or_else(named).or_else(|| word.parse().ok())
}

/// The place on the keypad of the symbol that a word gives.
fn symbol(word: &str) -> Option<usize> {
    let is_meant = |(at, (glyph, name)): (usize, &(char, String))| {
        word == name || word.parse() == Ok(*glyph) || word.parse() == Ok(at + 1)
    };
    SYMBOLS.keypad.iter().enumerate().position(is_meant)
}

/// The words of a code as typed or pasted. Glyphs need no spaces between them, and a glyph beside its name is one symbol.
fn pressed<T: PartialEq>(raw: &str, read: impl Fn(&str) -> Option<T>) -> Result<Vec<T>, String> {
    let mut spaced = String::new();
    for letter in raw.chars().filter(|letter| !('\u{fe00}'..='\u{fe0f}').contains(letter)) {
        match letter {
            ',' | '.' | '-' | '"' | '\'' => spaced.push(' '),
            _ if letter.is_ascii() => spaced.push(letter.to_ascii_lowercase()),
            _ => spaced.extend([' ', letter, ' ']),
        }
    }
    let is_filler = |word: &&str| {
        matches!(*word, "the" | "and" | "on" | "in" | "into" | "code" | "passcode" | "keypad" | "door")
    };
    let mut symbols = Vec::new();
    let mut after_glyph = false;
    for word in spaced.split_whitespace().filter(|word| !is_filler(word)) {
        let symbol = read(word).ok_or_else(|| word.to_owned())?;
        if !(after_glyph && word.is_ascii() && symbols.last() == Some(&symbol)) {
            symbols.push(symbol);
        }
        after_glyph = !word.is_ascii();
    }
    Ok(symbols)
}

/// `push` and `enter` are `press`, when what follows is a code or a button.
pub(super) fn press_if_meant(turn: &mut Turn, command: &Command) -> Done {
    let is_meant = match turn.here() {
        _ if command.verb == "go" && command.said != "enter" => false,
        Address::Elevator(..) => {
            pressed(command.raw, symbol).is_ok_and(|it| it.len() > 1) || button(command).is_some()
        }
        _ => is_at_door(turn) && pressed(command.raw, character).is_ok_and(|it| it.len() > 1),
    };
    if is_meant { press(turn, command) } else { Err(Stop::Pass) }
}

fn button(command: &Command) -> Option<u32> {
    let mut words =
        command.rest.split(' ').filter(|word| !matches!(*word, "the" | "button" | "floor" | "for"));
    words.next().filter(|_| words.next().is_none())?.parse().ok()
}

pub(super) fn press(turn: &mut Turn, command: &Command) -> Done {
    match (turn.here(), button(command)) {
        (Address::Elevator(floor, _), Some(number)) if number == u32::from(floor.number) => {
            refuse!(turn, "codes.keypad.same_floor", floor = number)
        }
        (Address::Elevator(..), Some(number)) => parser::run(turn, &format!("floor {number}")),
        (Address::Elevator(floor, _), None) => {
            let has_power = turn.player.progress.has_power(floor.building);
            key_in(turn, command.raw, has_power)
        }
        _ if is_at_door(turn) => open_door(turn, command.raw),
        _ if command.said != "press"
            || pressed(command.raw, symbol).is_ok()
            || pressed(command.raw, character).is_ok() =>
        {
            refuse!(turn, "codes.nothing_to_press")
        }

        _ => parser::run(turn, &format!("push {}", command.rest)),
    }
}

fn key_in(turn: &mut Turn, raw: &str, has_power: bool) -> Done {
    let symbols = match pressed(raw, symbol) {
        Ok(symbols) if !symbols.is_empty() => symbols,
        other => {
            other.err().inspect(|word| say!(turn, "codes.keypad.no_such", word = quoted(word)));
            show_keypad(turn);
            return Err(Stop::Refused);
        }
    };
    match () {
        () if !has_power => return refuse!(turn, "codes.keypad.dead"),
        // Right or wrong, so that a code told by a friend neither works early nor can be tried out.
        () if !turn.player.progress.knows_code => return refuse!(turn, "codes.keypad.early"),
        () if symbols.len() != CODE_LENGTH => return refuse!(turn, "codes.length", count = symbols.len()),
        () if symbols != turn.world.thread().code.map(usize::from) => {
            remember(turn, Deed::WrongCode);
            return refuse!(turn, "codes.keypad.wrong");
        }
        () => {}
    }
    let was_known = std::mem::replace(&mut turn.player.progress.descended, true);
    say!(turn, if was_known { "codes.keypad.again" } else { "codes.keypad.right" });
    go_through(turn, "below")
}

fn open_door(turn: &mut Turn, raw: &str) -> Done {
    let signs = match pressed(raw, character) {
        Ok(signs) if signs.is_empty() => return refuse!(turn, "codes.door.what"),
        Ok(signs) => signs,
        Err(word) => return refuse!(turn, "codes.door.no_such", word = quoted(&word)),
    };
    let read = turn.player.progress.signs.count_ones() as usize;
    match () {
        () if read < CODE_LENGTH => return refuse!(turn, "codes.door.early", read = read),
        () if signs.len() != CODE_LENGTH => return refuse!(turn, "codes.length", count = signs.len()),
        () if signs != turn.world.thread().passcode.map(|sign| SYMBOLS.door[usize::from(sign)].0) => {
            remember(turn, Deed::WrongCode);
            return refuse!(turn, "codes.door.wrong");
        }
        () => {}
    }
    turn.player.progress.heart_open = true;
    say!(turn, "codes.door.right");
    go_through(turn, "heart")
}

fn go_through(turn: &mut Turn, word: &str) -> Done {
    let place = turn.place();
    place.exit(word).map_or(Err(Stop::Refused), |exit| walking::take_exit(turn, exit, Pace::Ordinary))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use endpaper_world::thread::{DOOR_SIGNS, KEYPAD_SYMBOLS};

    use super::*;

    #[test]
    fn there_is_a_distinct_glyph_and_name_for_every_symbol_that_the_world_can_draw() {
        for (symbols, count) in [(&SYMBOLS.keypad, KEYPAD_SYMBOLS), (&SYMBOLS.door, DOOR_SIGNS)] {
            assert_eq!(symbols.len(), usize::from(count));
            assert_eq!(BTreeSet::from_iter(symbols.iter().map(|(glyph, _)| glyph)).len(), usize::from(count));
            assert_eq!(BTreeSet::from_iter(symbols.iter().map(|(_, name)| name)).len(), usize::from(count));
            for (glyph, name) in symbols {
                assert_eq!(endpaper_protocol::render::cells(&glyph.to_string()), 1, "{name}");
                assert_eq!(pressed(name, |word| Some(word.to_owned())), Ok(vec![name.clone()]));
            }
        }
    }

    #[test]
    fn a_code_may_be_named_numbered_drawn_or_pasted() {
        for typed in [
            "wheel fork",
            "1 2",
            "1-2",
            "\u{2295}\u{22d4}",
            "\u{2295} wheel, \u{22d4} fork.",
            "the code WHEEL and 2",
        ] {
            assert_eq!(pressed(typed, symbol), Ok(vec![0, 1]), "{typed}");
        }
        for typed in ["umbrella 9731", "U+2602 \u{2603}\u{fe0f}", "\u{2602} umbrella snowman"] {
            assert_eq!(pressed(typed, character), Ok(vec!['\u{2602}', '\u{2603}']), "{typed}");
        }
        assert_eq!(pressed("wheel 13", symbol), Err("13".to_owned()));
        assert_eq!(pressed("55296", character), Err("55296".to_owned()));
    }
}
