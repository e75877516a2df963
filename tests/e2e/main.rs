//! End-to-end tests: each starts the built binary on port 0, and plays it over real sockets.

mod accounts;
mod admin;
mod annex;
mod books;
mod bot;
mod faults;
mod harness;
mod limits;
mod load;
mod mudlet;
mod presence;
mod real_clients;
mod saves;
mod starting;
mod telnet;
mod tls;
mod web;
mod world_tools;
