//! What a stream is keyed by, in bytes that are the same on every machine.

use std::hash::Hasher;

use siphasher::sip128::{Hasher128, SipHasher13};

/// Gathers the parts of a key. It takes no `usize`, whose width differs between machines.
pub struct Keyer(SipHasher13);

impl Keyer {
    pub(super) fn new([first, second]: [u64; 2]) -> Self {
        Self(SipHasher13::new_with_keys(first, second))
    }

    /// Adds a number.
    #[inline]
    pub fn number(&mut self, number: u64) {
        self.0.write(&number.to_le_bytes());
    }

    /// Adds bytes, after their length so that neighbouring parts cannot run together.
    #[inline]
    pub fn bytes(&mut self, bytes: &[u8]) {
        self.number(bytes.len() as u64);
        self.0.write(bytes);
    }

    pub(super) fn finish(&self) -> [u64; 2] {
        let hash = self.0.finish128();
        [hash.h1, hash.h2]
    }
}

/// Anything that can key a stream: numbers, text, addresses, and tuples of them.
///
/// `std::hash::Hash` will not do, since it depends on word size and endianness.
pub trait Key {
    /// Adds this value's parts to `keyer`.
    fn feed(&self, keyer: &mut Keyer);
}

macro_rules! number_keys {
    ($($number:ty),*) => {$(
        impl Key for $number {
            #[inline]
            fn feed(&self, keyer: &mut Keyer) {
                keyer.number(*self as u64);
            }
        }
    )*};
}
// Every number is widened to 64 bits, so changing a field's type moves nothing.
number_keys!(u8, u16, u32, u64, usize, i8, i16, i32, i64, bool, char);

macro_rules! tuple_keys {
    ($(($($part:ident $index:tt),*)),*) => {$(
        impl<$($part: Key),*> Key for ($($part,)*) {
            #[inline]
            fn feed(&self, _keyer: &mut Keyer) {
                $(self.$index.feed(_keyer);)*
            }
        }
    )*};
}
tuple_keys!((), (A 0, B 1), (A 0, B 1, C 2), (A 0, B 1, C 2, D 3), (A 0, B 1, C 2, D 3, E 4));

impl Key for str {
    fn feed(&self, keyer: &mut Keyer) {
        keyer.bytes(self.as_bytes());
    }
}

impl<T: Key + ?Sized> Key for &T {
    #[inline]
    fn feed(&self, keyer: &mut Keyer) {
        (**self).feed(keyer);
    }
}
