//! Checks on the content files, and on the reading of them.

use std::collections::{HashMap, HashSet};

use super::Sense;
use super::answers::MATERIALS;
use super::facts::CHARACTER;
use super::source::Phrase;
use super::stock::{STOCK, Stock, files};
use super::words::stems;

/// Slots whose phrases are themselves answers, or are not prose.
const ANSWERLESS: &[&str] =
    &["build", "title", "unlit", "enough", "touch", "under", "listen", "sniff", "survey", "exterior"];

/// Words that name the feeling instead of causing it.
const FEELINGS: &str = "eerie,eerily,unsettling,ominous,ominously,eldritch,a sense of,creepy,spooky,sinister,\
    mysterious,mysteriously,uncanny,unnerving,foreboding,otherworldly";
/// What a description must do without as well: its lesser kin, and American spellings.
const BANNED: &str =
    "haunting,strangely,suddenly,color,gray,center,odor,mold,neighbor,labeled,catalog,theater,aluminum";

fn phrases() -> impl Iterator<Item = &'static Phrase> {
    STOCK.slots.iter().flat_map(|slot| &slot.cards).map(|card| &card.phrase)
}

fn prose() -> impl Iterator<Item = &'static Phrase> {
    phrases().filter(|phrase| !matches!(phrase.slot, "build" | "title") && !MATERIALS.contains(&phrase.slot))
}

#[track_caller]
fn assert_none(slips: impl Iterator<Item = (&'static Phrase, String)>) {
    let slips = Vec::from_iter(slips.map(|(phrase, problem)| phrase.slip(problem).to_string()));
    assert!(slips.is_empty(), "{}", slips.join("\n"));
}

/// What is wrong with the English of `text`, if anything.
fn fault(text: &str) -> Option<String> {
    let words = Vec::from_iter(
        text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty()),
    );
    let spaced = format!(" {} ", words.join(" ").to_lowercase());
    if let Some(word) =
        FEELINGS.split(',').chain(BANNED.split(',')).find(|word| spaced.contains(&format!(" {word} ")))
    {
        return Some(format!("`{word}` is not in the voice"));
    }
    if !text.is_ascii() || ["  ", " ,", " .", "--", " - ", ".."].iter().any(|slip| text.contains(slip)) {
        return Some("there is a stray space, dash or character".into());
    }
    if text.starts_with(char::is_lowercase)
        || !text.trim_end_matches(['"', ')']).ends_with(['.', '?', '!', ','])
    {
        return Some("it is not a whole sentence".into());
    }
    if text.matches('"').count() % 2 == 1 {
        return Some("a quotation is not closed".into());
    }
    let tokens = Vec::from_iter(text.split(' '));
    tokens.windows(2).find_map(|pair| {
        let (word, next) = (pair[0], pair[1]);
        let starts = |beginnings: &[&str]| beginnings.iter().any(|start| next.starts_with(start));
        let vowel = starts(&["a", "e", "i", "o", "u", "hour", "honest"])
            && !starts(&["one", "use", "usu", "uni", "uri", "eu"]);
        let wrong = match word {
            // A capital begins a name or a quoted notice, whose sound cannot be told from its spelling.
            _ if !next.starts_with(|first: char| first.is_lowercase() || first == '{') => false,
            "a" => vowel || starts(&["{shelving"]),
            "an" | "An" => !vowel,
            "A" => vowel && !matches!(next, "at" | "and" | "is"),
            _ => word == next && !matches!(word, "had" | "that"),
        };
        wrong.then(|| format!("`{word} {next}` is not English"))
    })
}

#[test]
fn every_phrase_and_answer_is_good_english_in_the_voice() {
    assert_none(prose().flat_map(|phrase| {
        let texts = phrase.answers.iter().map(|answer| answer.text).chain([phrase.text.as_str()]);
        texts.filter_map(fault).map(move |fault| (phrase, fault))
    }));
}

#[test]
fn an_opening_that_is_bright_says_so_and_goes_when_the_lamps_are_low() {
    let bright =
        ["well lit", "brightly lit", "dazzl", " glare", "floodlit", "light is good", "light is very good"];
    assert_none(prose().filter_map(|phrase| {
        let is_opening = matches!(phrase.slot, "frame" | "arrival" | "interior");
        let claims_it = phrase.topics & super::source::LIGHT != 0 || phrase.text.contains("{lamps}");
        let word = bright.iter().find(|word| is_opening && !claims_it && phrase.text.contains(**word))?;
        Some((phrase, format!("{word:?} needs the topic ~light")))
    }));
}

#[test]
fn no_file_of_any_kind_names_the_feeling() {
    let folders = ["events", "help", "lore", "messages", "verbs"];
    for file in folders.into_iter().flat_map(crate::content::File::all_in) {
        for (line, number) in file.text.to_lowercase().lines().zip(1..) {
            let named = FEELINGS.split(',').find(|word| line.contains(word));
            assert_eq!(named, None, "content/{}:{number}: it is not in the voice", file.path);
        }
    }
}

#[test]
fn the_check_on_english_finds_each_kind_of_fault() {
    for bad in [
        "An eerie hum.",
        "A gray wall.",
        "It is a oak.",
        "An desk.",
        "the end.",
        "No stop",
        "Of the the end.",
        "A \"cry.",
    ] {
        assert!(fault(bad).is_some(), "{bad}");
    }
    assert_eq!(fault("An hour on, a useful sign says \"Stop.\""), None);
}

#[test]
fn whatever_is_shown_has_an_answer_that_adds_something() {
    let shown = prose().filter(|phrase| !phrase.slot.starts_with('=') && !ANSWERLESS.contains(&phrase.slot));
    assert_none(shown.filter_map(|phrase| {
        let answer =
            phrase.answers.iter().find(|answer| answer.sense == Sense::Look && answer.noun.is_none());
        match answer {
            None => Some((phrase, "it has no answer".into())),
            Some(answer) if phrase.text.contains(answer.text) => {
                Some((phrase, "its answer adds nothing".into()))
            }
            _ if phrase.nouns.is_empty() && phrase.slot != "tower" => {
                Some((phrase, "it marks no [noun]".into()))
            }
            _ if phrase.nouns.iter().any(|noun| stems(noun).next().is_none()) => {
                Some((phrase, "it marks a word that names nothing".into()))
            }
            _ => None,
        }
    }));
}

#[test]
fn nothing_is_written_twice() {
    let mut seen = HashMap::new();
    assert_none(prose().filter_map(|phrase| {
        let first = seen.insert(&phrase.text, phrase)?;
        Some((phrase, format!("it is also at {}:{}", first.file, first.line)))
    }));
}

#[test]
fn every_slot_is_used_and_every_file_opens_with_a_note() {
    let called_for =
        phrases().filter(|phrase| phrase.slot == "build").flat_map(|build| build.text.split([' ', '|', '*']));
    let used: HashSet<_> = called_for
        .chain(ANSWERLESS.iter().copied())
        .chain(["dim", "beam", "dark"])
        .chain(MATERIALS)
        .collect();
    let unused = STOCK.slots.iter().filter(|slot| !slot.name.starts_with('=') && !used.contains(slot.name));
    assert_none(unused.map(|slot| (&slot.cards[0].phrase, format!("no build calls for `{}`", slot.name))));
    for (name, text) in files() {
        assert!(text.starts_with("# "), "content/{name}:1: there is no note for writers");
    }
}

#[test]
fn a_climate_keeps_out_the_common_stock_on_its_topic_and_nothing_else() {
    let text = "@ climate hush ~sound\nQuiet.\n@ sound\n(corridor) Kettle.\n(vent) Tin.\n(hush) Felt.\n@ smell\nToast.";
    let stock = Stock::new([("places/x.txt", text)].into_iter()).unwrap();
    let hush = endpaper_world::decor::Character::Hush as usize;
    let phrases = stock.slots.iter().flat_map(|slot| &slot.cards).map(|card| &card.phrase);
    let barred = phrases.filter(|phrase| phrase.condition.values(CHARACTER).all(|value| value != hush));
    assert_eq!(Vec::from_iter(barred.map(|phrase| phrase.text.as_str())), ["Kettle."]);
}

#[test]
fn two_phrases_written_for_one_material_clash() {
    let text = "@ a\n(steel) One.\n(steel cork) Two.\n(cork) Three.\n(metal hex) Four.";
    let stock = Stock::new([("places/x.txt", text)].into_iter()).unwrap();
    let card = |text| stock.slots[0].cards.iter().find(|card| card.phrase.text == text).unwrap();
    let clashes = ["Two.", "Three.", "Four."].map(|other| card("One.").clashes(card(other)));
    assert_eq!((clashes, card("Two.").clashes(card("Three."))), ([true, false, false], true));
}

#[test]
fn a_slip_is_reported_with_its_file_and_line() {
    for (text, expected) in [
        ("A [mop].", "1: a phrase needs an `@ slot` line"),
        ("@ detail\n  An answer.", "2: an answer needs a phrase"),
        ("@ detail hexagonal", "1: `hexagonal` is no fact"),
        ("@ detail hex\n\n(round) A [mop].", "3: `round` contradicts"),
        ("@ detail hex|oak", "1: the choices in `hex|oak` are not values of one fact"),
        ("@ detail ~noise", "1: `~noise` is no topic"),
        ("@ detail\n(hex A [mop].", "2: the conditions have no closing"),
        ("@ detail\nA [mop.", "2: a `[` is not closed"),
        ("@ detail\nA mop].", "2: a `]` was never opened"),
        ("@ detail\nA {color} [mop].", "2: `{color}` is no blank"),
        ("@ detail\nA [mop].\n  pail: Tin.", "3: `pail` is no sense"),
        ("@ detail\nA [mop].\n  Wet.\n  Dry.", "4: the phrase already has this answer"),
        ("@ build\nbuild*0", "2: the weight in `build*0` is not"),
        ("@ build\nframe", "2: no slot is called `frame`"),
    ] {
        let slip = Stock::new([("places/x.txt", text)].into_iter()).err().expect(text).to_string();
        assert!(slip.starts_with(&format!("content/places/x.txt:{expected}")), "{slip}");
    }
}
