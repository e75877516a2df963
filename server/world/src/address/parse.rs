//! Reading a typed address, and saying what is wrong with one that will not read.

use std::str::FromStr;

use super::{
    Address, AnnexRoom, Bathroom, Building, Cell, Corridor, Duct, Elevator, Floor, Node, Room, Spiral,
    StarPath, SubstairLanding, Trail, Turning, VoidSpot,
};

/// Text that is no address in any Library. It prints as a clause that names the faulty part.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct AddressError(String);

type Parsed<T> = Result<T, AddressError>;

pub(crate) fn refuse<T>(why: impl Into<String>) -> Parsed<T> {
    Err(AddressError(why.into()))
}

/// Enough of a faulty part to know it by, and never a screenful.
fn quoted(part: &str) -> String {
    format!("\"{}\"", part.chars().filter(|c| !c.is_control()).take(24).collect::<String>())
}

fn any_number<T: FromStr>(part: &str, what: &str) -> Parsed<T> {
    match part.parse() {
        Ok(number) => Ok(number),
        Err(_) if part.is_empty() => refuse(format!("the {what} number is missing")),
        Err(_) => refuse(format!("there is no {what} {}", quoted(part))),
    }
}

/// A number that counts from 1.
pub(super) fn number<T: FromStr + Default + PartialEq>(part: &str, what: &str) -> Parsed<T> {
    match any_number(part, what)? {
        zero if zero == T::default() => refuse(format!("{what} numbers start at 1")),
        number => Ok(number),
    }
}

fn tidy(text: &str) -> String {
    text.split_whitespace().collect::<String>().to_ascii_lowercase()
}

impl FromStr for Building {
    type Err = AddressError;

    fn from_str(text: &str) -> Parsed<Self> {
        match text.trim().parse().ok().and_then(Self::from_letter) {
            Some(building) => Ok(building),
            None => refuse(format!("buildings are lettered A to Y, and {} is not one", quoted(text))),
        }
    }
}

impl FromStr for Corridor {
    type Err = AddressError;

    fn from_str(text: &str) -> Parsed<Self> {
        match tidy(text).split_once(':') {
            Some((first, second)) => Ok(floor(first)?.corridor(path(second)?)),
            None => refuse("a corridor is a floor and a path, as in G4:B2"),
        }
    }
}

impl FromStr for Address {
    type Err = AddressError;

    fn from_str(text: &str) -> Parsed<Self> {
        let text = tidy(text);
        if text.contains('/') {
            return refuse("that is a book's call number; its room is the part before the /");
        }
        let parts: Vec<_> = text.split(':').collect();
        match parts[..] {
            [] | [""] => refuse("the address is empty"),
            ["entrance"] => Ok(Self::Entrance),
            ["heart"] => Ok(Self::Heart),
            ["annex"] => Ok(Self::Annex(AnnexRoom::default())),
            ["annex", along] => Ok(Self::Annex(AnnexRoom { slip: 0, along: any_number(along, "gallery")? })),
            ["annex", slip, along] => match u32::from_str_radix(slip, 16) {
                Ok(slip) => Ok(Self::Annex(AnnexRoom { slip, along: any_number(along, "gallery")? })),
                Err(_) => refuse("a slip's mark is eight hexadecimal digits, as in Annex:9f3a61c0:-1"),
            },
            ["entrance" | "heart", extra, ..] | ["annex", _, _, extra, ..] => nothing_called(extra),
            ["void"] => Ok(Self::Void(VoidSpot::DOORSTEP)),
            ["void", bearing, distance] => void(bearing, distance),
            ["void", ..] => refuse("a spot in the Void is a bearing and a distance, as in Void:120:3"),
            ["z", origin, level] => Ok(Self::ZSpiral(origin.parse()?, any_number(level, "landing")?)),
            ["z", ..] => refuse("a landing of the Z-spiral is a building and a level, as in Z:G:-2"),
            [first, ref rest @ ..] if first.chars().count() == 1 => in_building(first.parse()?, rest),
            [first, ref rest @ ..] => on_floor(floor(first)?, rest),
        }
    }
}

fn nothing_called<T>(part: &str) -> Parsed<T> {
    match part {
        "" => refuse("a part is missing after a colon"),
        _ => refuse(format!("nothing there is called {}", quoted(part))),
    }
}

fn floor(part: &str) -> Parsed<Floor> {
    match part.split_at_checked(1) {
        Some((letter, digits)) if digits.starts_with(|c: char| c.is_ascii_digit()) => {
            Ok(letter.parse::<Building>()?.floor(number(digits, "floor")?))
        }
        _ => refuse(format!("an address starts with a building and floor, like G4, not {}", quoted(part))),
    }
}

fn path(part: &str) -> Parsed<StarPath> {
    let lines: Vec<_> =
        part.bytes().zip(b"a1".iter().cycle()).map(|(mark, &first)| mark.wrapping_sub(first)).collect();
    StarPath::new(&lines).map_or_else(
        || {
            let rule = "up to five marks, A to G and 1 to 7 by turns, as in B2A";
            refuse(format!("{} is no corridor: those have {rule}", quoted(part)))
        },
        Ok,
    )
}

fn void(bearing: &str, distance: &str) -> Parsed<Address> {
    let degrees: u16 = any_number(bearing, "bearing")?;
    if degrees >= 360 || !degrees.is_multiple_of(VoidSpot::STEP_DEGREES) {
        return refuse("bearings go from 0 to 350, in tens");
    }
    let steps = (degrees / VoidSpot::STEP_DEGREES) as u8;
    Ok(Address::Void(VoidSpot::new(steps, any_number(distance, "distance")?)))
}

fn in_building(building: Building, parts: &[&str]) -> Parsed<Address> {
    match *parts {
        [] => Ok(Address::Foyer(building)),
        ["admin"] => Ok(Address::Administration(building, 1)),
        ["admin", room] => Ok(Address::Administration(building, number(room, "room")?)),
        ["admin", _, extra, ..] => nothing_called(extra),
        [first, ref rest @ ..] => match first.strip_prefix("sub") {
            Some(id) => below(Elevator { building, id: number(id, "sub-basement")? }, rest),
            None => refuse(format!("a floor's number follows its building with no colon, as in {building}4")),
        },
    }
}

fn below(origin: Elevator, parts: &[&str]) -> Parsed<Address> {
    let landing = |level| Ok(SubstairLanding { origin, level: any_number(level, "landing")? });
    match *parts {
        [] => Ok(Address::SubBasement(origin)),
        ["gallery"] => Ok(Address::Gallery(origin)),
        ["museum"] => Ok(Address::Museum(origin)),
        ["stair"] => Ok(Address::Substair(landing("0")?)),
        ["stair", level] => Ok(Address::Substair(landing(level)?)),
        ["stair", from, "master"] => Ok(Address::MasterStair(landing(from)?, 0)),
        ["stair", from, "master", level] => {
            Ok(Address::MasterStair(landing(from)?, any_number(level, "landing")?))
        }
        [.., last] => nothing_called(last),
    }
}

fn on_floor(floor: Floor, parts: &[&str]) -> Parsed<Address> {
    match *parts {
        [] => Ok(Address::Stairhead(floor)),
        ["electrical"] => Ok(Address::Electrical(floor)),
        ["overseer"] => Ok(Address::Overseer(floor)),
        ["warehouse"] => Ok(Address::Warehouse(floor, 1)),
        ["warehouse", aisle] => Ok(Address::Warehouse(floor, number(aisle, "aisle")?)),
        ["vent", ref rest @ ..] => Ok(Address::Vent(floor, duct(rest)?)),
        ["electrical" | "overseer" | "warehouse", .., last] => nothing_called(last),
        [first, ref rest @ ..] => match (first.strip_prefix("elevator"), rest) {
            (Some(id), []) => Ok(Address::Elevator(floor, number(id, "elevator")?)),
            (Some(_), _) => refuse(format!("an elevator is written {floor}:elevator3")),
            (None, _) => in_corridor(floor.corridor(path(first)?), rest),
        },
    }
}

fn duct(parts: &[&str]) -> Parsed<Duct> {
    let numbers: Vec<_> = parts.iter().flat_map(|part| part.split('.')).collect();
    let [east, south, up] = numbers[..] else {
        return refuse("a junction in the vents has three numbers, as in G4:vent:3.1.2");
    };
    Ok(Duct { east: number(east, "duct")?, south: number(south, "duct")?, up: number(up, "duct")? })
}

fn in_corridor(corridor: Corridor, parts: &[&str]) -> Parsed<Address> {
    match *parts {
        [] => refuse(format!("{corridor} is a whole corridor; name a node of it, as in {corridor}:1")),
        ["stairwell"] => Ok(Address::Stairwell(corridor)),
        ["stairwell", extra, ..] => nothing_called(extra),
        [node, ref rest @ ..] => at_node(corridor.node(number(node, "node")?), rest),
    }
}

fn at_node(node: Node, parts: &[&str]) -> Parsed<Address> {
    let (room, rest) = match *parts {
        [] => return Ok(Address::Node(node)),
        ["spiral", ref rest @ ..] => return on_spiral(Spiral { node, cell: None }, rest),
        [square, ref rest @ ..] => (Room { section: node, cell: cell(square)? }, rest),
    };
    match *rest {
        [] => Ok(Address::Room(room)),
        ["office"] => Ok(Address::Office(room)),
        ["spiral", ref rest @ ..] => on_spiral(Spiral { node, cell: Some(room.cell) }, rest),
        [door] if door.starts_with("bath") => in_bathroom(room, door, ""),
        [door, trail] if door.starts_with("bath") => in_bathroom(room, door, trail),
        [.., last] => nothing_called(last),
    }
}

fn cell(part: &str) -> Parsed<Cell> {
    let cell = match *part.as_bytes() {
        [column, row] => Cell::new(column.wrapping_sub(b'a'), row.wrapping_sub(b'1')),
        _ => None,
    };
    cell.map_or_else(|| refuse(format!("rooms run from a1 to f6, and {} is not one", quoted(part))), Ok)
}

fn on_spiral(spiral: Spiral, parts: &[&str]) -> Parsed<Address> {
    match *parts {
        [] => Ok(Address::Spiral(spiral, 0)),
        ["tools"] => Ok(Address::ToolRoom(spiral)),
        [level] => Ok(Address::Spiral(spiral, any_number(level, "landing")?)),
        [.., last] => nothing_called(last),
    }
}

fn in_bathroom(lounge: Room, door: &str, letters: &str) -> Parsed<Address> {
    let number = number(door.strip_prefix("bath").unwrap_or(door), "bathroom")?;
    let trail = letters.chars().try_fold(Trail::START, |trail, letter| {
        trail.then(Turning::ALL.into_iter().find(|turning| turning.word().starts_with(letter))?)
    });
    match trail {
        Some(trail) => Ok(Address::Bathroom(Bathroom { lounge, number, trail })),
        None => refuse(format!(
            "a way through a bathroom is at most {} of l, a and r, and only the first may be b",
            Trail::MAX_DEPTH
        )),
    }
}
