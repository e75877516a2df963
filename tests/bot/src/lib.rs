//! Plays Endpaper over a real socket, knowing only what a player is shown.

pub mod client;
pub mod load;
pub mod play;
