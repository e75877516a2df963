//! Addresses as a player learns to read them. The bot has none of the server's code, so it has its own reading.

/// A floor: `G4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Floor {
    pub building: char,
    pub number: u8,
}

/// A corridor: `G4:B2`. Its lines count from 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Corridor {
    pub floor: Floor,
    pub lines: Vec<u8>,
}

/// A corridor node: `G4:B2:7`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Node {
    pub corridor: Corridor,
    pub number: u8,
}

/// A square of a section, as (column, row).
pub type Cell = (u8, u8);

/// A place.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum At {
    Entrance,
    ZSpiral,
    Foyer(char),
    Stairhead(Floor),
    Node(Node),
    Room(Node, Cell),
    Stairwell(Corridor),
    Elevator(Floor),
    Vent,
    /// The place that it begins at, and the landing.
    Spiral(Box<At>, i32),
    /// Bearing and distance.
    Void(i32, i32),
    SubBasement,
    Substair(i32),
    MasterStair(i32),
    Heart,
    /// Somewhere with one obvious way out, such as an Office or a Tool Room.
    #[default]
    Aside,
}

impl Corridor {
    pub fn node(&self, number: u8) -> Node {
        Node { corridor: self.clone(), number }
    }
}

impl Node {
    pub fn floor(&self) -> Floor {
        self.corridor.floor
    }
}

fn floor(part: &str) -> Option<Floor> {
    let (letter, digits) = part.split_at_checked(1)?;
    let building = letter.parse().ok().filter(char::is_ascii_uppercase)?;
    Some(Floor { building, number: digits.parse().ok()? })
}

fn corridor(first: &str, path: &str) -> Option<Corridor> {
    let line = |(mark, first): (u8, &u8)| mark.checked_sub(*first).filter(|&line| line < 7);
    let lines: Vec<_> = path.bytes().zip(b"A1".iter().cycle()).map(line).collect::<Option<_>>()?;
    (!lines.is_empty()).then_some(Corridor { floor: floor(first)?, lines })
}

impl At {
    /// Reads an address, as the game prints it. A call number reads as its room.
    pub fn read(address: &str) -> Option<Self> {
        let parts: Vec<_> = address.split('/').next()?.split(':').collect();
        let node = |first, path, number: &str| Some(corridor(first, path)?.node(number.parse().ok()?));
        Some(match parts[..] {
            ["Entrance"] => Self::Entrance,
            ["Heart"] => Self::Heart,
            ["Z", _, _] => Self::ZSpiral,
            ["Void", bearing, distance] => Self::Void(bearing.parse().ok()?, distance.parse().ok()?),
            [letter] if letter.len() == 1 => Self::Foyer(letter.parse().ok()?),
            [first] => Self::Stairhead(floor(first)?),
            [_, below] if below.starts_with("sub") => Self::SubBasement,
            [_, _, "stair", level] => Self::Substair(level.parse().ok()?),
            [.., "master", level] => Self::MasterStair(level.parse().ok()?),
            [first, car] if car.starts_with("elevator") => Self::Elevator(floor(first)?),
            [_, "vent", _] => Self::Vent,
            [first, path, "stairwell"] => Self::Stairwell(corridor(first, path)?),
            [_, "admin" | "warehouse" | "electrical" | "overseer", ..]
            | [.., "tools" | "office" | "gallery" | "museum"] => Self::Aside,
            [_, _, _, _, door, ..] if door.starts_with("bath") => Self::Aside,
            [ref origin @ .., "spiral", level] => {
                Self::Spiral(Box::new(Self::read(&origin.join(":"))?), level.parse().ok()?)
            }
            [first, path, number] => Self::Node(node(first, path, number)?),
            [first, path, number, cell] => match *cell.as_bytes() {
                [column @ b'a'..=b'f', row @ b'1'..=b'6'] => {
                    Self::Room(node(first, path, number)?, (column - b'a', row - b'1'))
                }
                _ => return None,
            },
            _ => return None,
        })
    }

    /// The corridor node that it is, or whose section it is in.
    pub fn node(&self) -> Option<&Node> {
        match self {
            Self::Node(node) | Self::Room(node, _) => Some(node),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_read_part_by_part() {
        let node = Corridor { floor: Floor { building: 'G', number: 51 }, lines: vec![0, 0, 1] }.node(7);
        let room = At::Room(node.clone(), (2, 1));
        assert_eq!(At::read("G51:A1B:7"), Some(At::Node(node)));
        assert_eq!(At::read("G51:A1B:7:c2/4.17"), Some(room.clone()));
        assert_eq!(At::read("G51:A1B:7:c2:spiral:-3"), Some(At::Spiral(Box::new(room), -3)));
        assert_eq!(At::read("G:sub3:stair:+2:master:-1"), Some(At::MasterStair(-1)));
        assert_eq!(["G51:A1B", "note:", "9:30"].map(At::read), [None, None, None]);
    }
}
