//! The game as a player meets it: typed lines in, text out, with no sockets.

mod appetite;
mod body;
mod parsing;
mod reader;
mod settings;
mod things;
mod walking;
