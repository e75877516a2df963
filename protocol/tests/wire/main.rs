//! What crosses the wire, tested without sockets.

mod options;
mod properties;
mod rendering;
mod session;
mod web;
