//! Tests of the generated Library, through its public face.

mod addresses;
mod audit;
mod catalogue;
mod layout;
mod lost;
mod things;
mod thread;
