//! The game as a player meets it: typed lines in, text out, with no sockets.

mod annex;
mod appetite;
mod attempts;
mod body;
mod comforts;
mod ending;
mod errands;
mod horror;
mod hunt;
mod lost;
mod monkey;
mod parsing;
mod presence;
mod progress;
mod prose;
mod reader;
mod reading;
mod settings;
mod things;
mod walking;
mod walks;
