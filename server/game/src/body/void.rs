//! What the Void does to a body: it starves it, and far out the dark closes in.

use endpaper_protocol::text::Role;
use endpaper_world::{Address, Exit};

use super::needs::{Body, Need, WEAK};
use crate::messages::{refuse, say, words};
use crate::things;
use crate::turn::{Done, Turn};

/// Within this many steps of the wall, the dark has no hold.
const SAFE: u16 = 3;
/// The hold at which it swallows.
const SWALLOWED: u32 = 200;

/// How many ordinary moves of hunger a step to `address` costs.
pub(super) fn hunger_at(address: Address) -> u32 {
    match address {
        Address::Void(spot) if spot.distance <= SAFE => 6,
        Address::Void(_) => 16,
        _ => 1,
    }
}

/// How much of a hold the dark has, from 0 to 100.
pub(super) fn dark_percent(body: &Body) -> u32 {
    body.dark * 100 / SWALLOWED
}

/// From 0 to 3, the last warning.
fn dark_stage(body: &Body) -> u32 {
    (dark_percent(body) / 25).min(3)
}

/// Keeps a player who is already weak from a step that could only end their walk.
pub(crate) fn before_leaving(turn: &mut Turn, exit: &Exit) -> Done {
    let is_going_out = matches!(exit.to, Address::Void(_)) && !matches!(turn.here(), Address::Void(_));
    let mut after = turn.player.state.body.clone();
    after.step(hunger_at(exit.to));
    if is_going_out && after.stage(Need::Hunger) >= WEAK {
        return refuse!(turn, "body.dark.too_weak");
    }
    Ok(())
}

/// Tightens or loosens the dark's hold after a step from `from`, and says whether it has swallowed the player.
///
/// Walking inward always loosens it, and it never swallows before its last warning has been given.
pub(super) fn close_in(turn: &mut Turn, from: Address) -> bool {
    let Address::Void(spot) = turn.here() else { return false };
    let Address::Void(from) = from else {
        say!(turn, "body.dark.hungry_ground");
        return false;
    };
    let (hold, before) = (turn.player.state.body.dark, dark_stage(&turn.player.state.body));
    turn.player.state.body.dark = if spot.distance <= SAFE {
        0
    } else if spot.distance < from.distance {
        hold * 3 / 4
    } else {
        let grip = turn.dice("the dark").range(0..=2 * u32::from(spot.distance - SAFE));
        let grip = if things::is_lit(turn.player) { grip / 2 } else { grip };
        (hold + grip).min(if before == 3 { SWALLOWED } else { SWALLOWED - 1 })
    };
    let body = &turn.player.state.body;
    match dark_stage(body) {
        _ if body.dark == SWALLOWED => return true,
        0 if before > 0 => say!(turn, "body.dark.eased"),
        stage if stage > before || stage == 3 && body.dark >= hold => {
            let line = words!(turn, &format!("body.dark.warning_{stage}"));
            turn.say_as(Role::Warning, line);
            turn.interrupt();
        }
        _ => {}
    }
    false
}
