//! The Lost Property hatch, and the lasting comforts that it sells.

use endpaper_protocol::text::{Align, Block, Line, Paragraph, Role, Span, Table};
use endpaper_world::things::Cents;
use endpaper_world::{Exit, Place, Way};
use serde::{Deserialize, Serialize};

use crate::body::Need;
use crate::messages::{self, joined, plain, refuse, say, words};
use crate::nouns::{Noun, What};
use crate::parser::Command;
use crate::turn::{Done, Stop, Turn};
use crate::{Player, things};

/// The fee for a first claim, a second, and so on, in cents.
const FEES: [u64; Comfort::ALL.len()] = [200, 300, 450, 600, 800, 1_000, 1_250, 1_500, 2_000, 2_500];

/// Something that somebody else lost. It is never used up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Comfort {
    /// Thirst comes on a quarter more slowly.
    Thermos,
    /// Hunger comes on a quarter more slowly, and nothing smells the player's food.
    Tin,
    /// Stairs are half as tiring.
    Stick,
    /// Noise counts for half, and running makes none.
    Shoes,
    /// Dim places are seen in full.
    Lens,
    /// Things are heard a step sooner.
    Trumpet,
    /// A noise decoy that comes back.
    Mouse,
    /// Attention settles a quarter lower.
    Cardigan,
    /// Batteries last twice as long.
    Dynamo,
    /// Money is kept on running from a bathroom.
    Bag,
}

impl Comfort {
    const ALL: [Self; 10] = {
        use Comfort::*;
        [Thermos, Tin, Stick, Shoes, Lens, Trumpet, Mouse, Cardigan, Dynamo, Bag]
    };

    fn message(self, leaf: &str) -> Line {
        messages::fill(&format!("hatch.{}.{leaf}", format!("{self:?}").to_lowercase()), 0, &[])
    }

    fn name(self) -> String {
        plain(&self.message("name"))
    }

    /// The one that `phrase` names: its last word, and perhaps others of its name.
    pub(super) fn named(phrase: &str) -> Option<Self> {
        static NAMES: std::sync::LazyLock<[String; 10]> =
            std::sync::LazyLock::new(|| Comfort::ALL.map(Comfort::name));
        let is_named = |name: &String| {
            let is_its_own =
                |word| matches!(word, "the" | "my" | "a") || name.split(' ').any(|own| own == word);
            phrase.rsplit(' ').next() == name.rsplit(' ').next() && phrase.split(' ').all(is_its_own)
        };
        NAMES.iter().position(is_named).map(|index| Self::ALL[index])
    }
}

/// Whether the player has claimed `comfort`.
pub(crate) fn has(player: &Player, comfort: Comfort) -> bool {
    player.haunting.comforts.contains(&comfort)
}

/// The names of what the player has claimed.
pub(crate) fn comfort_names(player: &Player) -> impl Iterator<Item = String> {
    player.haunting.comforts.iter().map(|comfort| comfort.name())
}

/// How many moves' worth of each need the player's comforts spare them, on a step through `exit`.
pub(crate) fn relief(player: &Player, exit: &Exit) -> [(Need, u32); 3] {
    let every_fourth = |comfort| u32::from(player.state.walk.steps.is_multiple_of(4) && has(player, comfort));
    let flight =
        if exit.way == Way::Stair && has(player, Comfort::Stick) { crate::body::FLIGHT / 2 } else { 0 };
    [
        (Need::Thirst, every_fourth(Comfort::Thermos)),
        (Need::Hunger, every_fourth(Comfort::Tin)),
        (Need::Sleepiness, flight),
    ]
}

pub(super) fn in_view(turn: &Turn) -> Line {
    vec![Span::new(Role::Thing, plain(&words!(turn, "hatch.in_view"))).sending("claim"), Span::plain(".")]
}

/// Lets the hatch be named by verbs that have no rule for it.
pub(crate) fn nouns(place: &Place, nouns: &mut Vec<Noun>) {
    if place.fixtures.hatch {
        nouns.push(Noun::new("hatch", "shutter", What::Scenery));
    }
}

fn fee(player: &Player) -> Option<Cents> {
    FEES.get(player.haunting.comforts.len()).copied().map(Cents)
}

fn show(turn: &mut Turn) -> Done {
    let Some(fee) = fee(turn.player) else {
        say!(turn, "hatch.bare");
        return Ok(());
    };
    say!(turn, "hatch.look");
    turn.gap();
    let row = |comfort: Comfort| {
        let name = Span::new(Role::Thing, comfort.name()).sending(format!("examine {}", comfort.name()));
        vec![vec![name], comfort.message("good_for")]
    };
    let rows = Comfort::ALL.into_iter().filter(|&comfort| !has(turn.player, comfort)).map(row).collect();
    turn.show(Block::Table(Table { columns: vec![Align::Left; 2], rows, ..Table::default() }));
    turn.gap();
    say!(turn, "hatch.terms", fee = fee.to_string(), money = things::cash(turn.player).total().to_string());
    Ok(())
}

fn names_hatch(phrase: &str) -> bool {
    let phrase = phrase.strip_prefix("the ").unwrap_or(phrase);
    matches!(phrase, "hatch" | "lost property" | "lost property hatch" | "property" | "shutter")
}

/// Whether `word` is one for whoever keeps the hatch.
fn is_clerk(word: &str) -> bool {
    matches!(word, "cuffs" | "cuff" | "overall" | "attendant" | "clerk")
}

/// Speaks to whoever keeps the hatch, if `phrase` means them.
pub(crate) fn ask_at_hatch(turn: &mut Turn, phrase: &str) -> Done {
    if !(turn.place().fixtures.hatch && (names_hatch(phrase) || phrase.split(' ').any(is_clerk))) {
        return Err(Stop::Pass);
    }
    say!(turn, "hatch.spoken_to");
    Ok(())
}

pub(super) fn claim(turn: &mut Turn, command: &Command) -> Done {
    if !turn.place().fixtures.hatch {
        return refuse!(turn, "hatch.not_here");
    }
    let phrase = command.split_at(&["from", "at"]).0;
    if phrase.is_empty() || names_hatch(phrase) {
        return show(turn);
    }
    let Some(comfort) = Comfort::named(phrase) else { return refuse!(turn, "hatch.not_handed_in") };
    let Some(fee) = fee(turn.player).filter(|_| !has(turn.player, comfort)) else {
        return refuse!(turn, "hatch.already", name = comfort.name());
    };
    if things::pay(turn.player, fee).is_none() {
        let money = things::cash(turn.player).total().to_string();
        return refuse!(turn, "hatch.too_dear", fee = fee.to_string(), money = money);
    }
    turn.player.haunting.comforts.push(comfort);
    say!(turn, "hatch.paid", fee = fee.to_string(), handed = comfort.message("handed"));
    if let Some(next) = self::fee(turn.player) {
        let line = words!(turn, "hatch.next", fee = next.to_string());
        turn.say_as(Role::Faint, line);
    }
    Ok(())
}

pub(super) fn claim_if_meant(turn: &mut Turn, command: &Command) -> Done {
    let is_meant = turn.place().fixtures.hatch && meant(turn, command.split_at(&["from", "at"]).0).is_some();
    if is_meant { claim(turn, command) } else { Err(Stop::Pass) }
}

/// The comfort that `phrase` means, if it is at hand and nothing else here goes by that name.
fn meant(turn: &mut Turn, phrase: &str) -> Option<Comfort> {
    let is_at_hatch = turn.place().fixtures.hatch;
    let comfort = Comfort::named(phrase).filter(|&comfort| is_at_hatch || has(turn.player, comfort))?;
    let is_plain = is_at_hatch && !has(turn.player, comfort) || phrase.ends_with(&comfort.name());
    (is_plain || crate::nouns::find(turn, phrase, |_| true).is_none()).then_some(comfort)
}

pub(super) fn examine(turn: &mut Turn, command: &Command) -> Done {
    if turn.place().fixtures.hatch && names_hatch(command.rest) {
        return show(turn);
    }
    if turn.place().fixtures.hatch && matches!(command.rest, "card" | "the card") {
        return show(turn);
    }
    let is_behind_it = |word| is_clerk(word) || matches!(word, "counter" | "tickets");
    if turn.place().fixtures.hatch
        && command.rest.split(' ').any(is_behind_it)
        && !command.rest.starts_with("my ")
        && !crate::nouns::is_in_view(turn, command.rest)
        && !crate::nouns::dwells_on(turn, command.rest)
    {
        say!(turn, "hatch.behind");
        return Ok(());
    }
    let comfort = meant(turn, command.rest).ok_or(Stop::Pass)?;
    say!(turn, "hatch.examined", look = comfort.message("look"), good_for = comfort.message("good_for"));
    Ok(())
}

pub(super) fn use_comfort(turn: &mut Turn, command: &Command) -> Done {
    match meant(turn, command.rest).filter(|&comfort| has(turn.player, comfort)).ok_or(Stop::Pass)? {
        Comfort::Mouse if super::is_hunted(turn.player) => crate::parser::run(turn, "throw mouse"),
        Comfort::Mouse => refuse!(turn, "hatch.mouse_waits"),
        comfort if command.verb == "drop" => refuse!(turn, "hatch.kept", name = comfort.name()),
        comfort => refuse!(turn, "hatch.in_use", good_for = comfort.message("good_for")),
    }
}

/// Adds a line to `inventory`.
pub(super) fn list_owned(turn: &mut Turn) {
    let span = |name: String| Span::new(Role::Thing, name.clone()).sending(format!("examine {name}"));
    let names = joined(comfort_names(turn.player).map(span), "and");
    if !names.is_empty() {
        let heading = Span::new(Role::Title, plain(&words!(turn, "hatch.heading")) + ":");
        let spans = [vec![heading, Span::plain(" ")], names].concat();
        turn.show(Block::Paragraph(Paragraph { spans, indent: 2, ..Paragraph::default() }));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_comfort_is_written_and_answers_to_its_name() {
        assert!(FEES.is_sorted());
        for comfort in Comfort::ALL {
            assert_eq!(Comfort::named(&comfort.name()), Some(comfort));
            assert!(["look", "handed", "good_for"].iter().all(|leaf| !comfort.message(leaf).is_empty()));
        }
        assert_eq!(Comfort::named("cheese stick"), None);
    }
}
