//! `map`: what this player has seen of the section, the star or the stair. The rest is left dark.

mod canvas;
mod grids;
mod section;
mod stair;
mod star;

use canvas::Drawing;
use endpaper_protocol::text::{Block, Role, Span};
use endpaper_protocol::web::map_package;
use endpaper_world::Address;

use crate::messages::{plain, refuse};
use crate::parser::Command;
use crate::turn::{Done, Turn};

/// The map that best shows `address`. A room with no map of its own is shown by where it opens from.
fn draw(turn: &Turn, address: Address) -> Drawing {
    let outside = || {
        let exits = turn.world.place(&address).map(|place| place.exits).unwrap_or_default();
        let out = exits
            .iter()
            .find(|exit| matches!(&*exit.word, "out" | "stair" | "substair" | "vent" | "outward"));
        out.map_or(Address::Entrance, |exit| crate::walking::destination(turn, exit))
    };
    match address {
        Address::Room(room) | Address::Office(room) => section::draw(turn, room),
        Address::Bathroom(bathroom) => section::draw(turn, bathroom.lounge),
        Address::Node(node) => star::draw(turn, node.corridor, Some(node.number)),
        Address::Stairhead(floor) => star::draw(turn, floor.corridor(endpaper_world::StarPath::hub(0)), None),
        Address::Foyer(building) | Address::Administration(building, _) => grids::foyers(turn, building),
        Address::Vent(floor, duct) => grids::vents(turn, floor, duct),
        Address::Void(spot) => grids::void(turn, spot),
        Address::SubBasement(origin) | Address::Gallery(origin) | Address::Museum(origin) => {
            stair::draw(turn, Address::Substair(endpaper_world::SubstairLanding { origin, level: 0 }))
        }
        Address::ZSpiral(..) | Address::Spiral(..) | Address::Stairwell(_) => stair::draw(turn, address),
        Address::Substair(_) | Address::MasterStair(..) | Address::Annex(_) => stair::draw(turn, address),
        Address::Overseer(floor) => grids::foyers(turn, floor.building),
        Address::Warehouse(floor, _) => draw(turn, turn.world.warehouse_node(floor.building).into()),
        Address::Entrance | Address::Heart | Address::ToolRoom(_) => stair::draw(turn, outside()),
        Address::Electrical(_) | Address::Elevator(..) => draw(turn, outside()),
    }
}

pub(super) fn map(turn: &mut Turn, command: &Command) -> Done {
    let here = turn.here();
    let drawing = match (command.rest, here.node(), here.building()) {
        ("" | "here" | "section" | "stair", ..) => draw(turn, here),
        ("star" | "corridor" | "floor", Some(node), _) => draw(turn, node.into()),
        ("foyers" | "buildings" | "library", _, Some(building)) => draw(turn, Address::Foyer(building)),
        _ => return refuse!(turn, "map.of_what"),
    };
    turn.say_as(Role::Title, drawing.title);
    let legend = Vec::from_iter(drawing.legend.iter().map(|it| format!("{} {}", it.symbol, it.meaning)));
    let legend = Span::new(Role::Faint, legend.join(", ")).into();
    let picture = Block::Picture(drawing.picture);
    turn.show(Block::Either { seen: vec![picture.clone(), legend], spoken: vec![picture] });
    Ok(())
}

/// Sends `Room.Map` to a client that asked for it, if the player has moved since the last.
pub(crate) fn send_map(turn: &mut Turn) {
    let here = turn.here();
    if turn.window.map && (turn.player.visit.mapped.replace(here) != Some(here) || turn.steps > 0) {
        let Drawing { title, picture, legend, mut places } = draw(turn, here);
        let place = turn.place();
        for exit in crate::walking::listed_exits(turn, &place) {
            let beyond = crate::walking::destination(turn, exit).to_string();
            if let Some(spot) = places.iter_mut().find(|spot| spot.address == beyond) {
                spot.command = exit.word.to_string();
            }
        }
        turn.outcome.packages.push(map_package(&picture, &plain(&title), &legend, &places));
    }
}
