//! The printed form of addresses, which is also their form in saves and in debugging output.

use std::fmt::{self, Display, Formatter, Write};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{
    Address, Bathroom, Building, CallNumber, Cell, Corridor, Duct, Floor, Node, Room, Spiral, StarPath, Trail,
};

/// A landing's number: `+3`, `0` or `-3`.
struct Level(i32);

macro_rules! printed {
    ($($part:ty: |$it:ident, $out:ident| $body:expr;)*) => {$(
        impl Display for $part {
            fn fmt(&self, $out: &mut Formatter<'_>) -> fmt::Result {
                let $it = self;
                $body
            }
        }
        impl fmt::Debug for $part {
            fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
                Display::fmt(self, out)
            }
        }
    )*};
}

printed! {
    Level: |it, out| if it.0 > 0 { write!(out, "+{}", it.0) } else { write!(out, "{}", it.0) };
    Building: |it, out| out.write_char(it.letter());
    Floor: |it, out| write!(out, "{}{}", it.building, it.number);
    StarPath: |it, out| {
        let firsts = b"A1".iter().cycle();
        it.lines().iter().zip(firsts).try_for_each(|(line, first)| out.write_char((first + line).into()))
    };
    Corridor: |it, out| write!(out, "{}:{}", it.floor, it.path);
    Node: |it, out| write!(out, "{}:{}", it.corridor, it.number);
    Cell: |it, out| write!(out, "{}{}", char::from(b'a' + it.column()), it.row() + 1);
    Room: |it, out| write!(out, "{}:{}", it.section, it.cell);
    Spiral: |it, out| write!(out, "{}:spiral", it.origin());
    Duct: |it, out| write!(out, "{}.{}.{}", it.east, it.south, it.up);
    Trail: |it, out| it.turnings().try_for_each(|turning| out.write_str(&turning.word()[..1]));
    Bathroom: |it, out| match it.trail.depth() {
        0 => write!(out, "{}:bath{}", it.lounge, it.number),
        _ => write!(out, "{}:bath{}:{}", it.lounge, it.number, it.trail),
    };
    Address: |it, out| match *it {
        Self::Entrance => out.write_str("Entrance"),
        Self::ZSpiral(origin, level) => write!(out, "Z:{origin}:{}", Level(level)),
        Self::Foyer(building) => write!(out, "{building}"),
        Self::Administration(building, room) => write!(out, "{building}:admin:{room}"),
        Self::Stairhead(floor) => write!(out, "{floor}"),
        Self::Node(node) => write!(out, "{node}"),
        Self::Room(room) => write!(out, "{room}"),
        Self::Office(room) => write!(out, "{room}:office"),
        Self::Bathroom(bathroom) => write!(out, "{bathroom}"),
        Self::Electrical(floor) => write!(out, "{floor}:electrical"),
        Self::Warehouse(floor, aisle) => write!(out, "{floor}:warehouse:{aisle}"),
        Self::Elevator(floor, id) => write!(out, "{floor}:elevator{id}"),
        Self::Stairwell(corridor) => write!(out, "{corridor}:stairwell"),
        Self::Vent(floor, duct) => write!(out, "{floor}:vent:{duct}"),
        Self::Overseer(floor) => write!(out, "{floor}:overseer"),
        Self::Spiral(spiral, level) => write!(out, "{spiral}:{}", Level(level)),
        Self::ToolRoom(spiral) => write!(out, "{spiral}:tools"),
        Self::Void(spot) => write!(out, "Void:{}:{}", spot.bearing(), spot.distance),
        Self::SubBasement(elevator) => write!(out, "{}:sub{}", elevator.building, elevator.id),
        Self::Gallery(elevator) => write!(out, "{}:gallery", Self::SubBasement(elevator)),
        Self::Museum(elevator) => write!(out, "{}:museum", Self::SubBasement(elevator)),
        Self::Substair(at) => write!(out, "{}:stair:{}", Self::SubBasement(at.origin), Level(at.level)),
        Self::MasterStair(origin, level) => write!(out, "{}:master:{}", Self::Substair(origin), Level(level)),
        Self::Heart => out.write_str("Heart"),
        Self::Annex(room) if room.slip == 0 => write!(out, "Annex:{}", room.along),
Self::Annex(room) => write!(out, "Annex:{:08x}:{}", room.slip, room.along),
    };
}

impl fmt::Debug for CallNumber {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, out)
    }
}

macro_rules! saved_as_text {
    ($($part:ty),*) => {$(
        impl Serialize for $part {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
        impl<'de> Deserialize<'de> for $part {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
            }
        }
    )*};
}
saved_as_text!(Address, Building, CallNumber, Corridor, crate::KeyLetter);
