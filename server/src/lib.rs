//! The host: listeners, connections, accounts, the store, presence, administration and the command line.

mod accounts;
mod admin;
pub mod cli;
mod config;
mod connection;
mod host;
mod listen;
mod logs;
mod server;
mod store;
mod text_file;
mod transport;
