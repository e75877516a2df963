//! What crosses the wire, tested without sockets.

mod rendering;
