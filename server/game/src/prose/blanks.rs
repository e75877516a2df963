//! The few words of a phrase that are filled in from the facts, such as `{colour}`.

use endpaper_world::BuildingPlan;
use endpaper_world::decor::Decor;

use super::facts::Facts;
use super::stock::STOCK;
use crate::messages::number_in_words;

/// Blanks that are worded by the slot of the same name, braces and all.
const WORDED: &[&str] = &["{lamps}"];
/// Blanks that are the name of a material, or a figure of a building.
const PLAIN: &[&str] =
    &["{colour}", "{shelving}", "{building}", "{lines}", "{floors}", "{layers}", "{size}", "{hand}"];

/// The text before its first blank, the blank, and the rest.
fn split(text: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = text.split_at(text.find('{')?);
    let (blank, after) = rest.split_at(rest.find('}').map_or(rest.len(), |end| end + 1));
    Some((before, blank, after))
}

/// Refuses a blank that could not be filled.
pub(super) fn check(mut text: &str) -> Result<(), String> {
    while let Some((_, blank, after)) = split(text) {
        if !WORDED.contains(&blank) && !PLAIN.contains(&blank) {
            return Err(format!(
                "`{blank}` is no blank; the blanks are {}",
                [WORDED, PLAIN].concat().join(", ")
            ));
        }
        text = after;
    }
    Ok(())
}

/// What blanks are filled from.
pub(super) struct Filling<'a> {
    pub facts: &'a Facts,
    pub decor: &'a Decor,
    /// The building that the words are about.
    pub plan: Option<&'a BuildingPlan>,
}

impl Filling<'_> {
    /// Adds `text` to `out`, filled in and with a capital letter.
    pub fn add_sentence(&self, out: &mut String, text: &str) {
        let start = out.len();
        self.add(out, text);
        if let Some(first) = out.get_mut(start..=start) {
            first.make_ascii_uppercase();
        }
    }

    fn add(&self, out: &mut String, mut text: &str) {
        while let Some((before, blank, after)) = split(text) {
            out.push_str(before);
            let spelt = |count: u8| number_in_words(count.into());
            match (blank, self.plan) {
                ("{colour}", _) => out.push_str(self.decor.colour.word()),
                ("{shelving}", _) => out.push_str(self.decor.shelving.word()),
                ("{building}", Some(plan)) => out.push(plan.building.letter()),
                ("{hand}", Some(plan)) => out.push_str(plan.hand.word()),
                ("{lines}", Some(plan)) => out.push_str(&spelt(plan.lines)),
                ("{floors}", Some(plan)) => out.push_str(&spelt(plan.floors)),
                ("{layers}", Some(plan)) => out.push_str(&spelt(plan.layers)),
                ("{size}", Some(plan)) => out.push_str(&spelt(plan.size)),
                _ => match STOCK.slot(blank).and_then(|slot| slot.suiting(self.facts, 0).next()) {
                    Some(wording) => self.add(out, &wording.phrase.text),
                    // It is left showing, for the tests to find.
                    None => out.push_str(blank),
                },
            }
            text = after;
        }
        out.push_str(text);
    }
}
