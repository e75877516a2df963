//! The last of the game: the keypad, the Substair, the Scrolls of the Master Stair, and the Heart.

use std::collections::BTreeMap;

use super::address::At;
use super::clues::{self, Lead};
use super::{Bot, Played};

const LONGEST_LIFE: usize = 200;

/// The pieces of the Heart's passcode that have been read.
#[derive(Default)]
struct Passcode {
    length: Option<usize>,
    signs: BTreeMap<usize, u32>,
}

impl Passcode {
    fn whole(&self) -> Option<String> {
        let signs: Vec<_> = self.signs.values().map(u32::to_string).collect();
        (self.length == Some(signs.len())).then(|| signs.join(" "))
    }
}

impl Bot {
    /// Goes below and into the Heart, as many times as it is thrown out, and reads the book there to its end.
    pub(super) async fn open_the_heart(&mut self) -> Played {
        let mut passcode = Passcode::default();
        for _ in 0..20 {
            if self.find_the_master_stair().await? {
                self.descend(&mut passcode).await?;
            }
            if self.is_at(&At::Heart) {
                return self.read_its_life().await;
            }
        }
        Err(self.session.lost("it cannot get into the Heart"))
    }

    async fn find_the_master_stair(&mut self) -> Played<bool> {
        let (Some(code), Some(elevator)) = (self.code.clone(), self.elevator.clone()) else {
            return Err(self.session.lost(format!("the Clues ran out, after: {}", self.last_read)));
        };
        self.enter(&At::Node(elevator), &["elevator"], "elevator").await?;
        self.ask(&format!("press {}", code.join(" "))).await?;
        if !self.is_at(&At::SubBasement) || !self.take("substair").await? {
            return Ok(false);
        }
        let listing = self.ask("read cabinet").await?;
        let directions = listing.lines().flat_map(clues::sentences).filter(|it| it.contains("Master Stair"));
        let Some(level) = directions.filter_map(clues::landings).next_back() else { return Ok(false) };
        for _ in 0..4 * level.abs() {
            match self.session.view.at {
                At::Substair(here) if here != level => {
                    self.take(if here < level { "up" } else { "down" }).await?
                }
                _ => break,
            };
        }
        Ok(self.is_at(&At::Substair(level)) && self.take("master").await?)
    }

    /// Reads each landing's Scrolls on the way down to the Heart's door, and tries the door.
    async fn descend(&mut self, passcode: &mut Passcode) -> Played {
        for _ in 0..30 {
            self.look_after_itself().await?;
            if !matches!(self.session.view.at, At::MasterStair(_)) {
                break;
            }
            if self.session.view.has("heart") {
                if let Some(signs) = passcode.whole() {
                    self.ask(&format!("press {signs}")).await?;
                }
                if !self.is_at(&At::Heart) {
                    self.take("heart").await?;
                }
                break;
            }
            if passcode.whole().is_none() {
                self.read_the_scrolls(passcode).await?;
            }
            self.take("down").await?;
        }
        Ok(())
    }

    async fn read_the_scrolls(&mut self, passcode: &mut Passcode) -> Played {
        for lead in clues::leads(&self.ask("read tag").await?) {
            let Lead::Book(call, page) = lead else { continue };
            if let Some((place, length, number)) = clues::sign(&self.open(&call, page).await?) {
                passcode.length = Some(length);
                passcode.signs.insert(place, number);
            }
        }
        Ok(())
    }

    async fn read_its_life(&mut self) -> Played {
        let mut page = self.ask("read book").await?;
        for _ in 0..LONGEST_LIFE {
            if page.contains("THE END") {
                return Ok(());
            }
            page = self.ask("next").await?;
        }
        Err(self.session.lost("its life has no end"))
    }
}
