//! Following the Clues, from the note in the Entrance to the code that opens the way below.

use super::address::At;
use super::clues::{self, Lead};
use super::{Bot, Played};

/// The level of hunger and thirst to get under before going into the Void.
const FULL: u64 = 15;

impl Bot {
    /// Does all that the Clues say, until they say no more.
    pub(super) async fn follow_the_clues(&mut self) -> Played {
        self.leads.push_back(Lead::Paper(At::Entrance, "read note"));
        while let Some(lead) = self.leads.pop_front() {
            self.perhaps_blunder(&lead).await?;
            self.follow(lead).await?;
        }
        Ok(())
    }

    /// Takes in what was just read. What it says comes before what is still to do.
    pub(super) fn study(&mut self, text: &str) {
        self.code = self.code.take().or_else(|| clues::keypad_code(text));
        let is_news = |lead: &Lead| !matches!(lead, Lead::Book(call, _) if self.books_read.contains(call));
        let mut leads: Vec<_> = clues::leads(text).into_iter().filter(is_news).collect();
        // Half a call number has to wait for the book that holds the other half.
        leads.sort_by_key(|lead| matches!(lead, Lead::TornBook(_)));
        // The drawings are all read before the 13th floor is left for what they show.
        let can_wait =
            |lead: &Lead| matches!(lead, Lead::Toolbox(_) | Lead::Warehouse(_) | Lead::Darkness(_));
        let (later, now): (Vec<_>, Vec<_>) = leads.into_iter().partition(can_wait);
        self.leads = now.into_iter().chain(self.leads.drain(..)).chain(later).collect();
        self.last_read = text.to_owned();
    }

    pub(super) async fn read(&mut self, command: &str) -> Played {
        let text = self.ask(command).await?;
        self.study(&text);
        Ok(())
    }

    /// The English in a book of this room.
    pub(super) async fn open(&mut self, call: &str, page: Option<u32>) -> Played<String> {
        self.books_read.insert(call.to_owned());
        let command = page.map_or(format!("skim {call}"), |page| format!("read {call} page {page}"));
        let text = self.ask(&command).await?;
        // Once in a while the book has some Lore as well, and a skim comes on that first.
        if text.contains("among the Lore") { self.ask("skim").await } else { Ok(text) }
    }

    pub(super) async fn follow(&mut self, lead: Lead) -> Played {
        if let Some(room) = lead.room() {
            if let (Some((from, exit)), Some(section)) = (self.back_way.take(), room.node()) {
                self.atlas.learn_back_way(section, from, exit);
            }
            self.reach(&room).await?;
        }
        match lead {
            Lead::Beyond(from, exit) => self.back_way = Some((from, exit)),
            Lead::Stairwell(node, floor) => {
                self.atlas.tower(node.floor().building).learn_stairwell(&node, floor)
            }
            Lead::Elevator(node) => {
                self.atlas.tower(node.floor().building).learn_elevator(&node);
                self.elevator = Some(node);
            }
            Lead::Paper(place, command) => {
                if self.session.view.environment == "study_hall" {
                    self.study_hall.get_or_insert(place);
                }
                self.read(command).await?;
            }
            Lead::Book(call, page) => {
                let text = self.open(&call, page).await?;
                self.study(&text);
            }
            Lead::TornBook(shelf) => {
                let book: u32 = clues::after(&self.last_read, "book")
                    .ok_or_else(|| self.session.lost("it has no other half"))?;
                self.leads.push_front(Lead::Book(format!("{shelf}{book}"), None));
            }
            Lead::Key(key, _) => drop(self.ask(&format!("take key {key}")).await?),
            Lead::ToolRoom(landing) => {
                self.tool_room = Some(landing);
                self.go_to_the_tool_room().await?;
                self.ask("take all").await?;
            }
            Lead::Cabinet(node) => {
                self.enter(&At::Node(node.clone()), &["stairwell"], "stairwell").await?;
                self.cabinet = Some(node);
                self.read("read cabinet").await?;
            }
            Lead::Overseer(crawl) => {
                let stairwell =
                    self.cabinet.clone().ok_or_else(|| self.session.lost("it knows of no vent"))?;
                let exits: Vec<_> =
                    ["stairwell", "vent"].into_iter().chain(crawl.iter().map(String::as_str)).collect();
                self.enter(&At::Node(stairwell), &exits, "overseer").await?;
                self.read("read directory").await?;
            }
            Lead::Electrical(node) => {
                self.enter(&At::Node(node.clone()), &["electrical"], "electrical").await?;
                self.ask("pull switch").await?;
                self.atlas.tower(node.floor().building).is_powered = true;
            }
            Lead::Clamp(pliers, key) => {
                self.go_to_the_tool_room().await?;
                // If the pliers or the spares are gone, the reply says where the key itself lies.
                self.read(&format!("clamp {pliers} into {key}")).await?;
            }
            Lead::Toolbox(_) => {
                self.ask("open toolbox").await?;
                self.ask("take all").await?;
            }
            Lead::Warehouse(node) => {
                self.enter(&At::Node(node), &["warehouse"], "warehouse").await?;
                self.ask("take all").await?;
            }
            Lead::Darkness(spot) => self.move_the_darkness(&spot).await?,
            Lead::Settled(entrance) => self.find_the_glowing_book(&entrance).await?,
        }
        Ok(())
    }

    pub(super) async fn go_to_the_tool_room(&mut self) -> Played {
        let landing = self.tool_room.clone().ok_or_else(|| self.session.lost("it knows of no Tool Room"))?;
        self.enter(&landing, &["toolroom"], "tool_room").await
    }

    async fn move_the_darkness(&mut self, spot: &At) -> Played {
        self.reach(&At::Entrance).await?;
        self.sate(FULL).await?;
        self.reach(spot).await?;
        if self.session.carried("Batteries").is_empty() {
            self.ask("shake flashlight").await?;
        }
        self.read("shine light").await
    }

    async fn find_the_glowing_book(&mut self, entrance: &At) -> Played {
        for _ in 0..200 {
            if self.session.view.at.node() != entrance.node() {
                self.reach(entrance).await?;
            }
            self.ask("light off").await?;
            let seen = self.ask("look").await?;
            let glow = seen.lines().flat_map(clues::sentences).filter(|it| it.contains("glow"));
            let mut words = glow.flat_map(|sentence| sentence.split(|mark: char| !mark.is_alphabetic()));
            match words.rfind(|word| ["north", "east", "south", "west"].contains(word)) {
                Some(way) => drop(self.take(way).await?),
                None => self.read("read glowing book").await?,
            }
            if self.code.is_some() {
                return Ok(());
            }
        }
        Err(self.session.lost("it found no glowing book"))
    }
}
