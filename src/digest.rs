//! Hashes of content, which tell what changed.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A hash of 128 bits, stored as 32 hex digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Digest(u128);

impl Digest {
    /// The start of their BLAKE3 hash.
    pub fn of_bytes(bytes: &[u8]) -> Self {
        let hash = blake3::hash(bytes);
        Self(u128::from_be_bytes(std::array::from_fn(|index| hash.as_bytes()[index])))
    }

    pub fn of(value: &(impl Feed + ?Sized)) -> Self {
        let mut bytes = Vec::with_capacity(512);
        value.feed(&mut bytes);
        Self::of_bytes(&bytes)
    }
}

impl From<u128> for Digest {
    fn from(hash: u128) -> Self {
        Self(hash)
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

impl From<Digest> for String {
    fn from(digest: Digest) -> Self {
        digest.to_string()
    }
}

impl TryFrom<String> for Digest {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        u128::from_str_radix(&text, 16).map(Self)
    }
}

/// Writes a value as bytes to be hashed. Unlike `std::hash::Hash`, it takes floats and is the same on every system.
pub trait Feed {
    fn feed(&self, bytes: &mut Vec<u8>);
}

macro_rules! feed_numbers {
    ($($number:ty),*) => {$(
        impl Feed for $number {
            fn feed(&self, bytes: &mut Vec<u8>) {
                bytes.extend_from_slice(&self.to_le_bytes());
            }
        }
    )*};
}
feed_numbers!(u8, u16, u32, i32, u64, u128, f32, f64);

macro_rules! feed_tuples {
    ($(($($part:ident $index:tt),*))*) => {$(
        impl<$($part: Feed),*> Feed for ($($part,)*) {
            fn feed(&self, bytes: &mut Vec<u8>) {
                $(self.$index.feed(bytes);)*
            }
        }
    )*};
}
feed_tuples!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3) (A 0, B 1, C 2, D 3, E 4));

impl Feed for Digest {
    fn feed(&self, bytes: &mut Vec<u8>) {
        self.0.feed(bytes);
    }
}

impl Feed for bool {
    fn feed(&self, bytes: &mut Vec<u8>) {
        bytes.push(u8::from(*self));
    }
}

impl Feed for str {
    fn feed(&self, bytes: &mut Vec<u8>) {
        (self.len() as u64).feed(bytes);
        bytes.extend_from_slice(self.as_bytes());
    }
}

impl<T: Feed> Feed for [T] {
    fn feed(&self, bytes: &mut Vec<u8>) {
        (self.len() as u64).feed(bytes);
        self.iter().for_each(|item| item.feed(bytes));
    }
}

impl<T: Feed> Feed for Option<T> {
    fn feed(&self, bytes: &mut Vec<u8>) {
        self.as_slice().feed(bytes);
    }
}

impl<T: Feed + ?Sized> Feed for &T {
    fn feed(&self, bytes: &mut Vec<u8>) {
        (*self).feed(bytes);
    }
}
