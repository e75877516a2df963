//! What can fill a slot in a message.

use std::borrow::Cow;

use endpaper_protocol::text::{Line, Role, Span};
use endpaper_world::{Address, CallNumber};

/// Values by the names of their slots.
pub(crate) type Slots<'a> = [(&'a str, &'a dyn Slot)];

/// A value that fills a slot. It is only ever text: markup in it is not read.
pub(crate) trait Slot {
    /// Appends the value to `line`.
    fn append_to(&self, line: &mut Line);
}

macro_rules! plain_slots {
    ($($kind:ty),*) => {$(
        impl Slot for $kind {
            fn append_to(&self, line: &mut Line) {
                line.push(Span::plain(self.to_string()));
            }
        }
    )*};
}
plain_slots!(str, String, Cow<'_, str>, char, u8, u16, u32, u64, usize, i32, i64);

impl<T: Slot + ?Sized> Slot for &T {
    fn append_to(&self, line: &mut Line) {
        (**self).append_to(line);
    }
}

impl Slot for Span {
    fn append_to(&self, line: &mut Line) {
        line.push(self.clone());
    }
}

impl Slot for Line {
    fn append_to(&self, line: &mut Line) {
        line.extend_from_slice(self);
    }
}

impl Slot for Address {
    fn append_to(&self, line: &mut Line) {
        line.push(Span::new(Role::Address, self.to_string()).sending(format!("go {self}")));
    }
}

impl Slot for CallNumber {
    fn append_to(&self, line: &mut Line) {
        line.push(Span::new(Role::Address, self.to_string()).sending(format!("read {self}")));
    }
}
