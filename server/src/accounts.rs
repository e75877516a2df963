//! Names, passwords and tokens.

use std::fmt;
use std::ops::RangeInclusive;

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use sha2::{Digest, Sha256};

use crate::store::TokenHash;

/// Characters in a name.
pub const NAME_LENGTH: RangeInclusive<usize> = 2..=32;
/// Characters in a password.
pub const PASSWORD_LENGTH: RangeInclusive<usize> = 8..=256;

/// An account's name: a letter, then letters, digits, hyphens, underscores or apostrophes, in any script.
#[derive(Clone)]
pub struct Name(String);

impl Name {
    /// The name in `typed`, after what a phone does to it.
    pub fn new(typed: &str) -> Option<Self> {
        let name = typed.trim().trim_end_matches('.').replace('\u{2019}', "'");
        let fits = NAME_LENGTH.contains(&name.chars().count())
            && name.starts_with(char::is_alphabetic)
            && name.chars().all(|letter| letter.is_alphanumeric() || "-_'".contains(letter));
        fits.then_some(Self(name))
    }

    /// The form in which names are compared. Going by way of capitals makes the sharp s and final sigma agree.
    pub fn folded(&self) -> String {
        self.0.to_uppercase().to_lowercase()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// An argon2id hash with a salt of its own. It takes tens of milliseconds, so keep it off the async threads.
pub fn hash_password(password: &str) -> String {
    Argon2::default().hash_password(password.as_bytes()).expect("the default costs are valid").to_string()
}

/// Whether `password` is the one that made `hash`. With no hash it is wrong, and takes as long to say so.
pub fn verify_password(password: &str, hash: Option<&str>) -> bool {
    match hash.and_then(|hash| PasswordHash::new(hash).ok()) {
        Some(hash) => Argon2::default().verify_password(password.as_bytes(), &hash).is_ok(),
        None => {
            std::hint::black_box(hash_password(password));
            false
        }
    }
}

/// A number that nobody can guess.
pub fn random_number() -> u64 {
    getrandom::u64().expect("the system has a source of randomness")
}

/// About 75 random bits that can be read aloud and typed, for a seed or a replacement password.
pub fn random_words() -> String {
    let letter = |from: &[u8]| char::from(from[(random_number() % from.len() as u64) as usize]);
    let word = || (0..3).flat_map(|_| [letter(b"bdfghjklmnprstvz"), letter(b"aeiou")]).collect::<String>();
    [word(), word(), word(), word()].join("-")
}

/// What a browser keeps in place of a password.
pub fn new_token() -> String {
    (0..4).map(|_| format!("{:016x}", random_number())).collect()
}

/// What the store keeps in place of a token. A token is too long to guess, so a fast hash is enough.
pub fn hash_token(token: &str) -> TokenHash {
    Sha256::digest(token).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_agree_across_case_and_phone_punctuation() {
        for (one, other) in [("Ilse", "iLSE."), ("O'Hara", "o\u{2019}hara"), ("Stra\u{df}e", "STRASSE")] {
            assert_eq!(Name::new(one).unwrap().folded(), Name::new(other).unwrap().folded());
        }
    }

    #[test]
    fn a_name_holds_no_markup_or_control_code() {
        for bad in
            ["", "I", "9lives", "#12", "<b>x</b>", "Il\x1b[2Jse", "Il se", "Il\u{202e}se", &"a".repeat(33)]
        {
            assert!(Name::new(bad).is_none(), "{bad:?}");
        }
    }

    #[test]
    fn only_the_very_password_verifies() {
        let hash = hash_password("lantern moth");
        assert!(hash.starts_with("$argon2id$") && verify_password("lantern moth", Some(&hash)));
        assert!(!verify_password("Lantern moth", Some(&hash)) && !verify_password("lantern moth", None));
    }
}
