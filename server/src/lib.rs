//! The host: listeners, connections, accounts, the store, presence, administration and the command line.

mod accounts;
mod admin;
pub mod cli;
pub mod config;
mod connection;
pub mod host;
mod listen;
mod logs;
mod server;
mod store;
pub mod transport;
