//! The `endpaper` binary.

fn main() {}
