//! Reads the writers' files in `content/events/`. `docs/writing.md` describes the format.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;
use toml::Spanned;

use super::circumstances::{self, When};
use super::effects::Effect;
use crate::content::File;
use crate::messages::Template;

/// Every event, in a fixed order.
pub(super) static EVENTS: LazyLock<Vec<Event>> = LazyLock::new(|| {
    let read = |file: File| read(&file).unwrap_or_else(|fault| panic!("{fault}"));
    File::all_in("events").into_iter().flat_map(read).collect()
});

/// Something that happens. With more than one stage, it is a chain.
pub(super) struct Event {
    /// Its name in saves.
    pub name: String,
    pub stages: Vec<Stage>,
}

/// One happening.
pub(super) struct Stage {
    pub when: When,
    /// The least grade of Attention that it needs.
    pub grade: u8,
    /// Worse events, and those that suit fewer places, are preferred when they can be had.
    pub weight: u32,
    pub text: Template,
    /// Words laid out for the eye, and what is said in their place.
    pub figure: Option<(String, String)>,
    /// The words for each thing that it names, and what is seen on looking closer.
    pub things: Vec<(String, Template)>,
    pub effects: Vec<Effect>,
    /// What `write` adds to the player's notes.
    pub written: Option<Template>,
    /// The slots that any of its texts have.
    pub slots: Vec<&'static str>,
}

impl Stage {
    /// Whether it does more than speak and move Attention.
    pub fn changes_play(&self) -> bool {
        self.effects.iter().any(|effect| !matches!(effect, Effect::Stir | Effect::Calm))
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    when: String,
    grade: u8,
    does: String,
    text: String,
    figure: Option<String>,
    spoken: Option<String>,
    written: Option<String>,
    see: BTreeMap<String, String>,
    then: Vec<Spanned<Written>>,
}

fn read(file: &File) -> Result<Vec<Event>, String> {
    let event = |(name, first): (String, Spanned<Written>)| {
        let checked = |written: &Spanned<Written>| {
            stage(written.get_ref()).map_err(|fault| {
                let line = file.text[..written.span().start].matches('\n').count() + 1;
                format!("content/{}:{line}: {name}: {fault}", file.path)
            })
        };
        let stages =
            [&first].into_iter().chain(&first.get_ref().then).map(checked).collect::<Result<_, _>>()?;
        Ok(Event { name, stages })
    };
    file.parse::<BTreeMap<String, Spanned<Written>>>().into_iter().map(event).collect()
}

fn stage(written: &Written) -> Result<Stage, String> {
    let Written { grade, text, see, .. } = written;
    let when = When::parse(&written.when)?;
    let effects = written.does.split(',').map(str::trim).filter(|effect| !effect.is_empty());
    let effects = effects.map(Effect::parse).collect::<Result<Vec<_>, _>>()?;
    let mut slots = Vec::new();
    for source in [text].into_iter().chain(see.values()).chain(&written.written) {
        check_voice(source)?;
        for name in source.split('{').skip(1).filter_map(|rest| rest.split_once('}')).map(|(name, _)| name) {
            let slot = circumstances::slot_named(name).ok_or(format!("{{{name}}} is no slot"))?;
            if matches!(slot, "item" | "way") && !effects.iter().any(|effect| effect.fills() == Some(slot)) {
                return Err(format!("nothing that it does fills {{{slot}}}"));
            }
            slots.push(slot);
        }
    }
    let is_named = |words: &&String| words.split(' ').any(|word| text.to_lowercase().contains(word));
    let fault = match see.keys().find(|words| !is_named(words)) {
        Some(words) => format!("its text does not name `{words}`"),
        None if see.is_empty() => "it has nothing to `see`".to_owned(),
        None if *grade > 3 => "the grades are 0 to 3".to_owned(),
        None if written.figure.is_some() != written.spoken.is_some() => {
            "`figure` goes with `spoken`".to_owned()
        }
        None if written.written.is_some() != effects.contains(&Effect::Write) => {
            "`written` goes with doing `write`".to_owned()
        }
        None => String::new(),
    };
    if !fault.is_empty() {
        return Err(fault);
    }
    let thing = |(words, text): (&String, &String)| Template::parse(text).map(|text| (words.clone(), text));
    Ok(Stage {
        weight: (1 + u32::from(*grade)) * when.rarity,
        when,
        grade: *grade,
        text: Template::parse(text)?,
        figure: written.figure.clone().zip(written.spoken.clone()),
        things: see.iter().map(thing).collect::<Result<_, _>>()?,
        effects,
        written: written.written.as_deref().map(Template::parse).transpose()?,
        slots,
    })
}

fn check_voice(text: &str) -> Result<(), String> {
    const NAMES_THE_FEELING: [&str; 6] =
        ["eerie", "unsettling", "ominous", "eldritch", "a sense of", "creepy"];
    match NAMES_THE_FEELING.iter().find(|word| text.to_lowercase().contains(*word)) {
        Some(word) => Err(format!("`{word}` names the feeling")),
        None if !text.is_ascii() => Err("it is not plain ASCII".to_owned()),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn the_stock_is_sound_and_deep() {
        let (chains, single): (Vec<_>, Vec<_>) = EVENTS.iter().partition(|event| event.stages.len() > 1);
        assert_eq!(BTreeSet::from_iter(EVENTS.iter().map(|event| &event.name)).len(), EVENTS.len());
        assert!(single.len() >= 150 && chains.len() >= 10, "{} and {}", single.len(), chains.len());
        assert!(single.iter().filter(|event| event.stages[0].changes_play()).count() >= 40);
        for chain in chains {
            let is_personal =
                chain.stages.iter().flat_map(|stage| &stage.slots).any(|it| !matches!(*it, "item" | "way"));
            assert!(chain.stages.len() >= 4 && is_personal, "{}", chain.name);
        }
    }

    #[test]
    fn a_slip_is_reported_with_its_file_and_line() {
        for (slip, expected) in [
            ("when = 'attic'", "`attic` is no fact"),
            ("does = 'take key'", "`take key` is no effect"),
            ("see.door = 'Shut.'", "its text does not name `door`"),
            ("see.cup = 'It says {item}.'", "nothing that it does fills {item}"),
            ("see.cup = 'Eerie.'", "`eerie` names the feeling"),
            ("figure = 'c u p'", "`figure` goes with `spoken`"),
        ] {
            let text =
                format!("# A note.\n\n[tea]\ntext = 'A cup and saucer.'\nsee.saucer = 'Wet.'\n{slip}\n");
            let fault = read(&File { path: "events/x.toml", text: text.leak() }).err();
            assert_eq!(fault, Some(format!("content/events/x.toml:3: tea: {expected}")));
        }
    }
}
