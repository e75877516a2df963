//! An address or call number that parses prints as one that parses the same, and can be looked up.

#![no_main]

use std::sync::LazyLock;

use endpaper_world::{Address, CallNumber, World};

static WORLD: LazyLock<World> = LazyLock::new(|| World::new("fuzz"));

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(address) = text.parse::<Address>() {
        assert_eq!(address.to_string().parse().ok(), Some(address));
        WORLD.place(&address).ok();
    }
    if let Ok(call) = text.parse::<CallNumber>() {
        assert_eq!(call.to_string().parse().ok(), Some(call));
        WORLD.book(&call).ok();
    }
});
