//! A readable digest of one seed's structure. Saves depend on all of it, so a snapshot of it is a test.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter, Write};

use crate::books::Spelling;
use crate::chance::Seed;
use crate::{Address, Exit, Fixtures, Gate, Passage, Place, World, audit};

/// A Library's digest, which is made as it is printed.
pub struct Catalogue<'a>(pub &'a World);

/// The headed parts of a catalogue, in order.
type Part = fn(&World, &mut Formatter<'_>) -> fmt::Result;
const PARTS: &[(&str, Part)] = &[
    ("Buildings", buildings),
    ("Landmarks", landmarks),
    ("The thread", |world, out| world.thread().fmt(out)),
    ("One place of each kind", examples),
    ("Books", books),
    ("Checksums of the audited places", checksums),
];

impl Display for Catalogue<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        PARTS.iter().enumerate().try_for_each(|(index, (heading, part))| {
            writeln!(out, "{}== {heading} ==", if index == 0 { "" } else { "\n" })?;
            part(self.0, out)
        })
    }
}

fn buildings(world: &World, out: &mut Formatter<'_>) -> fmt::Result {
    writeln!(
        out,
        "  floors open lines layers size turn     branch corridors elevators on/lock side mouths master admin"
    )?;
    world.buildings().iter().try_for_each(|plan| {
        let turn = format!("{} at {}", &plan.hand.word()[..1], plan.connection);
        write!(
            out,
            "{} {:6} {:4} {:5} {:6} ",
            plan.building, plan.floors, plan.open_floors, plan.lines, plan.layers
        )?;
        write!(
            out,
            "{:4} {turn:8} {:6} {:9} {:9} ",
            plan.size,
            plan.branch,
            plan.corridors(),
            plan.elevators
        )?;
        write!(out, "{:3}/{}% {:4} ", plan.stair_on_percent, plan.stair_lock_percent, plan.section_side)?;
        write!(out, "{:4}+{} {:5}% ", plan.local_mouths, plan.global_mouths, plan.master_stair_percent)?;
        writeln!(out, "key {}", plan.administration_lock)
    })
}

fn landmarks(world: &World, out: &mut Formatter<'_>) -> fmt::Result {
    writeln!(out, "First landing: {}", world.first_landing())?;
    let warehouses = world.buildings().iter().map(|plan| world.warehouse_node(plan.building));
    writeln!(out, "Warehouses: {}", listed(warehouses))?;
    writeln!(out, "Darknesses: {}", listed(world.darknesses().into_iter().map(Address::Void)))
}

/// Titles are in their ASCII spelling.
fn books(world: &World, out: &mut Formatter<'_>) -> fmt::Result {
    let places = audit::sample(world).into_iter().filter_map(|address| world.place(&address).ok());
    let firsts = places.filter_map(|place| world.book_in(&place, 1, 1).ok());
    firsts.filter(|book| book.scroll.is_none()).take(12).try_for_each(|book| {
        let (title, author) = (book.title(Spelling::Ascii), book.author(Spelling::Ascii));
        writeln!(out, "{}: {title}, by {author} ({:?}, {} pages)", book.call, book.genre, book.pages)
    })
}

fn audited(world: &World) -> BTreeMap<&'static str, Vec<Place>> {
    let mut by_kind = BTreeMap::<_, Vec<_>>::new();
    for place in audit::sample(world).iter().filter_map(|address| world.place(address).ok()) {
        by_kind.entry(place.kind.name()).or_default().push(place);
    }
    by_kind
}

fn examples(world: &World, out: &mut Formatter<'_>) -> fmt::Result {
    audited(world).values().try_for_each(|places| {
        let place = &places[0];
        writeln!(out, "{} ({})", place.address, place.kind.name())?;
        writeln!(out, "    {}", listed(place.exits.iter().filter(|exit| exit.is_listed())))?;
        match place.fixtures.inventory() {
            none if none.is_empty() => Ok(()),
            fixtures => writeln!(out, "    has {}", listed(fixtures)),
        }
    })
}

fn checksums(world: &World, out: &mut Formatter<'_>) -> fmt::Result {
    audited(world).into_iter().try_for_each(|(kind, places)| {
        let mut facts = String::new();
        for place in &places {
            let books = place.fixtures.shelves.iter().map(|shelf| shelf.books);
            write!(
                facts,
                "{} {} {}",
                place.address,
                listed(&place.exits),
                listed(place.fixtures.inventory())
            )?;
            let items = world.holdings(place).finds.into_iter().map(|find| find.item);
            writeln!(facts, " {} {} {}", listed(books), listed(items), listed(world.books_with_lore(place)))?;
        }
        writeln!(out, "{kind:15} {:4} {:016x}", places.len(), Seed::new("").hash("checksum", facts.as_str()))
    })
}

fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// For builders: `door -> G4:B2:7:c2 [key K]`.
impl Display for Exit {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self.passage {
            Passage::TwoWay => write!(out, "{} -> {}", self.word, self.to),
            Passage::OneWay => write!(out, "{} -> {} (one way)", self.word, self.to),
            Passage::Mirage => write!(out, "{} -> {} (mirage)", self.word, self.to),
            Passage::Resumes => write!(out, "{} -> {} (or the landing last left)", self.word, self.to),
            Passage::Blocked(obstacle) => write!(out, "{} (blocked: {})", self.word, obstacle.name()),
        }?;
        if self.gate == Gate::Open { Ok(()) } else { write!(out, " [{}]", self.gate) }
    }
}

/// For builders: `key K`.
impl Display for Gate {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Open => out.write_str("open"),
            Self::Key(key) => write!(out, "key {key}"),
            Self::Screwdriver => out.write_str("screwdriver"),
            Self::ScrewdriverAndKey(key) => write!(out, "screwdriver and key {key}"),
            Self::Power => out.write_str("power"),
            Self::Keypad => out.write_str("keypad code"),
            Self::Passcode => out.write_str("passcode"),
        }
    }
}

impl Fixtures {
    /// For builders: each kind of fixture that is here, such as `desks: 2` or `cabinet: key K`.
    pub fn inventory(&self) -> Vec<String> {
        let counted = [
            ("shelves", self.shelves.len() as u8),
            ("desks", self.desks),
            ("tables", self.tables),
            ("chairs", self.chairs),
            ("couches", self.couches),
            ("armchairs", self.armchairs),
            ("snack machines", self.snack_machines),
            ("drink machines", self.drink_machines),
            ("paintings", self.paintings),
            ("posters", self.posters),
            ("exhibits", self.exhibits),
        ];
        let single = [
            ("records", self.records),
            ("sticky note", self.sticky_note),
            ("blueprints", self.blueprints),
            ("directory", self.directory),
            ("clamp table", self.clamp_table),
            ("breaker", self.breaker),
            ("keypad", self.keypad),
            ("hatch", self.hatch),
        ];
        let counted = counted
            .into_iter()
            .filter(|&(_, count)| count > 0)
            .map(|(name, count)| format!("{name}: {count}"));
        let single = single.into_iter().filter(|&(_, is_here)| is_here).map(|(name, _)| name.to_owned());
        counted
            .chain(single)
            .chain(self.cabinet.map(|cabinet| format!("cabinet: key {}", cabinet.lock)))
            .collect()
    }
}
