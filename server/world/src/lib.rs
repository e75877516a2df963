//! The Library as one function: (seed, address) to the facts of a place, or a page of a book.
//!
//! Nothing here does I/O, reads a clock or knows of a player, and no answer depends on what was asked first.

pub mod chance;
