//! What can be carried, and where it lies before anyone has touched it.
//!
//! [`World::holdings`](crate::World::holdings) is the way in. What a player has taken is the game's business.

mod container;
mod end_page;
mod far;
mod goods;
mod holdings;
mod item;
mod machine;
mod money;
mod pliers;
mod scatter;

pub use container::{Container, ContainerKind};
pub use end_page::{Cause, EndPage, Setting};
pub(crate) use far::EndBooks;
pub use goods::{Effect, Good, GoodFacts};
pub use holdings::{Find, Holdings, Lies};
pub use item::{Item, NoSuchItem};
pub use machine::{Machine, Row};
pub use money::{Cash, Cents, Money};
pub use pliers::Pliers;
