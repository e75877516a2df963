//! The host: listeners, connections, accounts, the store, presence, administration and the command line.

pub mod cli;
pub mod config;
pub mod host;
pub mod transport;
