//! The websocket's messages: one JSON object a text frame, and never any HTML or ANSI.

mod blocks;
mod picture;
mod request;
mod response;
mod spans;

pub use picture::{Spot, Symbol, map_package};
pub use request::{Malformed, Request};
pub use response::{error, gmcp, output, pong, prompt};
pub use spans::Spans;
