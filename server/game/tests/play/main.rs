//! The game as a player meets it: typed lines in, text out, with no sockets.

mod parsing;
mod reader;
mod settings;
mod walking;
