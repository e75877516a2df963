//! The Overseers' longer documents: records, directories and what is in Filing Cabinets.

use endpaper_protocol::text::{Align, Block, Line, Span, Table};
use endpaper_world::thread::{Clue, Fact, Topic};
use endpaper_world::{Address, BuildingPlan, Exit, Listing, Passage, Records};

use super::wording::{Writer, form, landings, write_out};
use crate::messages::{Slot, plain};

fn table(writer: &mut Writer, heads: &str, align: Align, rows: Vec<Vec<Line>>) {
    let head = Vec::from_iter(
        plain(&form!(writer, heads)).split('/').map(|head| vec![Span::plain(head.to_owned())]),
    );
    writer.block(Block::Table(Table { columns: vec![align; head.len()], head, rows, foot: Vec::new() }));
}

pub(super) fn records(writer: &mut Writer, place: Address) {
    match writer.world.records(&place) {
        Some(Records::Building(plan)) => particulars(writer, &plan),
        Some(Records::Floors(floors)) => {
            write_out!(writer, "papers.records.by_floor");
            let rows = floors.iter().map(|it| {
                let figures = [
                    it.floor.number,
                    it.door_percent,
                    it.section_percent,
                    it.lock_percent,
                    it.spiral_percent,
                ];
                figures.map(|figure| vec![Span::plain(figure.to_string())]).to_vec()
            });
            table(writer, "papers.records.columns", Align::Right, rows.collect());
        }
        None => {}
    }
}

fn particulars(writer: &mut Writer, plan: &BuildingPlan) {
    write_out!(writer, "papers.records.opening", building = plan.building.letter());
    let sentences = [
        form!(
            writer,
            "papers.records.floors",
            floors = plan.floors,
            open = plan.open_floors,
            warehouse = plan.warehouse_floor
        ),
        form!(
            writer,
            "papers.records.stars",
            lines = plan.lines,
            size = plan.size,
            connection = plan.connection,
            side = plan.hand.word(),
            branch = plan.branch,
            layers = plan.layers
        ),
        form!(
            writer,
            "papers.records.services",
            elevators = plan.elevators,
            on = plan.stair_on_percent,
            locked = plan.stair_lock_percent
        ),
        form!(
            writer,
            "papers.records.mouths",
            side = plan.section_side,
            local = plan.local_mouths,
            global = plan.global_mouths
        ),
        form!(writer, "papers.records.master", chance = plan.master_stair_percent),
    ];
    writer.paragraph(sentences.join(&Span::plain(" ")));
}

pub(super) fn directory(writer: &mut Writer, place: Address, clue: &Clue) {
    let Some(floor) = place.floor() else { return };
    write_out!(writer, "papers.directory.opening", floor = floor.number, building = floor.building.letter());
    let is_listed = |fact: &&Fact| matches!(fact, Fact::Electrical(_) | Fact::Lift(..));
    let (listed, rest) = clue.facts.split_at(clue.facts.iter().take_while(is_listed).count());
    writer.facts("overseer", listed);
    if clue.topic == Topic::Memo {
        write_out!(writer, "papers.directory.memo");
        writer.signed("tolliver", rest);
    } else {
        writer.signed("overseer", rest);
    }
}

pub(super) fn cabinet(writer: &mut Writer, place: Address, facts: &[Fact]) {
    write_out!(writer, if place.is_below() { "papers.cabinet.below" } else { "papers.cabinet.opening" });
    let Some(Listing::Landings(lines)) = writer.world.listing(&place) else {
        write_out!(writer, "papers.cabinet.ducts");
        return writer.facts("overseer", facts);
    };
    write_out!(writer, "papers.cabinet.stair");
    let rows = lines.iter().filter(|line| line.level != 0 || line.doors.len() > 1).map(|line| {
        let level = if line.level == 0 {
            form!(writer, "papers.cabinet.here")
        } else {
            vec![Span::plain(landings(line.level))]
        };
        let doors = Vec::from_iter(line.doors.iter().map(|door| gives_on(writer, door)));
        vec![level, doors.join(&Span::plain("; "))]
    });
    let rows = rows.collect();
    table(writer, "papers.cabinet.columns", Align::Left, rows);
    // After the table, where the eye comes to rest.
    writer.facts("overseer", facts);
}

fn gives_on(writer: &mut Writer, door: &Exit) -> Line {
    match (door.passage, door.to) {
        (Passage::Blocked(_), _) => form!(writer, "papers.cabinet.nowhere"),
        (_, Address::ToolRoom(_)) => form!(writer, "papers.cabinet.tools"),
        (_, Address::MasterStair(..)) => form!(writer, "papers.cabinet.master"),
        (_, Address::Substair(landing)) => vec![Span::plain(landing.origin.building.to_string())],
        (_, to) => {
            let mut line = Line::new();
            to.append_to(&mut line);
            line
        }
    }
}
