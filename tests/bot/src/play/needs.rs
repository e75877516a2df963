//! Eating, drinking, sleeping and shopping, as an attentive player does them.

use super::address::At;
use super::{Bot, Played};

/// Each need, the command that meets it, and what the inventory calls its supplies.
const APPETITES: [(&str, &str, &str); 2] = [("hunger", "eat", "Food"), ("thirst", "drink", "Drink")];
/// The level of the first warning.
const NOTICEABLE: u64 = 40;
/// The level at which it is worth searching a section for a Lounge.
const PRESSING: u64 = 50;
const SUPPLIES: usize = 2;
const COMFORTABLE_CENTS: u64 = 800;
const MONEY: [&str; 3] = ["quarter", "dollar", " bill"];

/// One row of a machine's table.
struct Offer {
    button: String,
    cents: u64,
    is_drink: bool,
    /// From 0, a nibble or a sip, to 3.
    worth: u64,
}

fn is_button(word: &str) -> bool {
    matches!(
        word.trim_matches([',', '\'']).as_bytes(),
        [b'A'..=b'D', b'1'..=b'9'] | [b'A'..=b'D', b'1', b'0'..=b'9']
    )
}

/// The rows that are in stock. They read the same as columns or, for a screen reader, as sentences.
fn offers(table: &str) -> Vec<Offer> {
    let words: Vec<_> = table.split_whitespace().collect();
    let offer = |row: &[&str]| {
        let amount = |word: &str| word.replace(|mark: char| !mark.is_ascii_digit(), "").parse::<u64>().ok();
        let price = row.iter().position(|word| word.starts_with('$') || word.contains('\u{a2}'))?;
        row[price + 1..].iter().find_map(|word| amount(word)).filter(|&left| left > 0)?;
        let good_for = row[price..].join(" ");
        let grades = [
            ["a sip", "a drink", "a long drink", "a very long"],
            ["a nibble", "a snack", "a small meal", "a meal"],
        ];
        let (sort, worth) = grades
            .iter()
            .enumerate()
            .find_map(|(sort, grades)| Some((sort, grades.iter().position(|it| good_for.contains(it))?)))?;
        let button = row[0].trim_matches([',', '\'']).to_owned();
        Some(Offer { button, cents: amount(row[price])?, is_drink: sort == 0, worth: worth as u64 })
    };
    words.chunk_by(|_, next| !is_button(next)).filter(|row| is_button(row[0])).filter_map(offer).collect()
}

impl Bot {
    fn lacks(&self, group: &str) -> bool {
        self.session.carried(group).len() < SUPPLIES
    }

    pub(super) fn needs_a_lounge(&self) -> bool {
        let is_pressing = |need| self.session.need(need) >= PRESSING;
        let goes_without =
            |&(need, _, group): &(_, _, _)| is_pressing(need) && self.session.carried(group).is_empty();
        matches!(self.session.view.at, At::Room(..))
            && (is_pressing("sleepiness") || APPETITES.iter().any(goes_without))
    }

    /// Does whatever this place, and the state of its body, call for.
    pub(super) async fn look_after_itself(&mut self) -> Played {
        let view = self.session.view.clone();
        let has_machines = matches!(view.environment.as_str(), "lounge" | "entrance");
        let is_new = self.gleaned.insert(view.id);
        let is_poor = self.session.cents() < COMFORTABLE_CENTS;
        if is_new && is_poor && has_machines {
            self.ask("look under machine").await?;
        }
        if is_new && is_poor && MONEY.iter().any(|money| view.text.contains(money)) {
            self.ask("take money").await?;
        }
        if view.environment == "lounge" && self.session.need("sleepiness") >= NOTICEABLE / 2 {
            self.ask("sleep").await?;
        }
        if has_machines
            && APPETITES.iter().any(|(.., group)| self.lacks(group))
            && self.shopped != Some(view.id)
        {
            self.shopped = Some(view.id);
            self.shop().await?;
        }
        self.sate(NOTICEABLE).await
    }

    /// Eats and drinks what it has, until neither need is as high as `level`.
    pub(super) async fn sate(&mut self, level: u64) -> Played {
        for (need, verb, group) in APPETITES {
            for _ in self.session.carried(group) {
                if self.session.need(need) >= level {
                    self.ask(verb).await?;
                }
            }
        }
        Ok(())
    }

    /// Buys the best value that it can afford, one of each sort before a second of either.
    async fn shop(&mut self) -> Played {
        let mut offers = offers(&self.ask("buy").await?);
        offers.sort_by_key(|offer| offer.cents / (1 + 2 * offer.worth));
        for wanted in 1..=SUPPLIES {
            for (group, is_drink) in [("Drink", true), ("Food", false)] {
                let will_do =
                    |offer: &Offer| offer.is_drink == is_drink && offer.cents <= self.session.cents();
                if let Some(at) =
                    offers.iter().position(will_do).filter(|_| self.session.carried(group).len() < wanted)
                {
                    self.ask(&format!("buy {}", offers.remove(at).button)).await?;
                }
            }
        }
        Ok(())
    }
}
