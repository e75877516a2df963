//! The few words of a phrase that are filled in from the facts, such as `{colour}`.

use endpaper_world::BuildingPlan;
use endpaper_world::decor::Decor;

use crate::messages::number_in_words;

const BLANKS: &[&str] = &["colour", "shelving", "building", "lines", "floors", "layers", "size", "hand"];

/// Refuses a blank that could not be filled.
pub(super) fn check(text: &str) -> Result<(), String> {
    for piece in text.split('{').skip(1) {
        let (name, _) = piece.split_once('}').ok_or("a `{` is not closed")?;
        if !BLANKS.contains(&name) {
            return Err(format!("`{{{name}}}` is no blank; the blanks are {}", BLANKS.join(", ")));
        }
    }
    Ok(())
}

/// Adds `text` to `out`, filled in for a place and the building that the words are about.
pub(super) fn fill(out: &mut String, mut text: &str, decor: &Decor, plan: Option<&BuildingPlan>) {
    while let Some((before, (name, after))) =
        text.split_once('{').and_then(|(before, rest)| Some((before, rest.split_once('}')?)))
    {
        out.push_str(before);
        let spelt = |count: u8| number_in_words(count.into());
        match (name, plan) {
            ("colour", _) => out.push_str(decor.colour.word()),
            ("shelving", _) => out.push_str(decor.shelving.word()),
            ("building", Some(plan)) => out.push(plan.building.letter()),
            ("hand", Some(plan)) => out.push_str(plan.hand.word()),
            ("lines", Some(plan)) => out.push_str(&spelt(plan.lines)),
            ("floors", Some(plan)) => out.push_str(&spelt(plan.floors)),
            ("layers", Some(plan)) => out.push_str(&spelt(plan.layers)),
            ("size", Some(plan)) => out.push_str(&spelt(plan.size)),
            // A building's blank outside any building is left showing, for the tests to find.
            _ => out.extend(["{", name, "}"]),
        }
        text = after;
    }
    out.push_str(text);
}
