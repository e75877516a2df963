//! A word as letters, before any script or spelling is chosen.

const LONGEST: usize = 23;

/// Places in a script's alphabet. Words compare in that alphabet's order.
#[derive(Clone, Copy, Debug, Default)]
pub struct Word {
    letters: [u8; LONGEST],
    len: u8,
}

impl Word {
    pub fn letters(&self) -> &[u8] {
        &self.letters[..usize::from(self.len)]
    }

    pub fn len(&self) -> usize {
        usize::from(self.len)
    }

    /// Adds a letter, if there is room.
    pub fn push(&mut self, letter: u8) {
        if let Some(place) = self.letters.get_mut(usize::from(self.len)) {
            *place = letter;
            self.len += 1;
        }
    }

    /// The first `len` letters.
    pub fn cut(mut self, len: usize) -> Self {
        self.len = self.len().min(len) as u8;
        self
    }

    /// This word with another straight after it.
    pub fn then(mut self, other: &Self) -> Self {
        other.letters().iter().for_each(|&letter| self.push(letter));
        self
    }
}

impl PartialEq for Word {
    fn eq(&self, other: &Self) -> bool {
        self.letters() == other.letters()
    }
}

impl FromIterator<u8> for Word {
    fn from_iter<T: IntoIterator<Item = u8>>(letters: T) -> Self {
        let mut word = Self::default();
        letters.into_iter().for_each(|letter| word.push(letter));
        word
    }
}
