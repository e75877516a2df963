//! What crosses the wire: styled text and its renderers, telnet, GMCP and web messages. No sockets or clock.

pub mod gmcp;
pub mod render;
pub mod telnet;
pub mod text;
pub mod web;
pub mod window;
