//! The state of each option on one side of a connection, by the Q method of RFC 1143.
//!
//! An acknowledgement is never acknowledged, so no exchange can loop. There is no queue, because the only
//! request that we ever reverse is ECHO, and that cannot wait: some clients never answer it.

use nectar::option::TelnetOption;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    No,
    Yes,
    WantNo,
    WantYes,
}

/// What to do about a `WILL`, `WONT`, `DO` or `DONT`.
pub(super) struct Reaction {
    /// Whether to answer, and if so whether with a yes.
    pub answer: Option<bool>,
    /// Whether the option has just come on.
    pub is_newly_on: bool,
}

/// The options that one side may turn on. All others are off for good.
pub(super) struct Side<const N: usize> {
    known: &'static [TelnetOption; N],
    states: [State; N],
}

impl<const N: usize> Side<N> {
    pub fn new(known: &'static [TelnetOption; N]) -> Self {
        Self { known, states: [State::No; N] }
    }

    fn index(&self, option: TelnetOption) -> Option<usize> {
        self.known.iter().position(|&known| known == option)
    }

    pub fn is_on(&self, option: TelnetOption) -> bool {
        self.index(option).is_some_and(|index| self.states[index] == State::Yes)
    }

    /// Notes that we want `option` on or off, and says whether the other end has to be told.
    pub fn ask(&mut self, option: TelnetOption, on: bool) -> bool {
        let Some(index) = self.index(option) else { return false };
        let is_change = on != matches!(self.states[index], State::Yes | State::WantYes);
        if is_change {
            self.states[index] = if on { State::WantYes } else { State::WantNo };
        }
        is_change
    }

    /// The other end has said `option` should be on or off. `is_welcome` is whether it may come on unasked.
    pub fn hear(&mut self, option: TelnetOption, on: bool, is_welcome: bool) -> Reaction {
        let Some(index) = self.index(option) else {
            return Reaction { answer: on.then_some(false), is_newly_on: false };
        };
        let before = self.states[index];
        let (after, answer) = match (before, on) {
            (State::No, true) if is_welcome => (State::Yes, Some(true)),
            (State::No, true) | (State::Yes, false) => (State::No, Some(false)),
            (State::Yes | State::WantYes, true) => (State::Yes, None),
            (State::WantNo, true) | (_, false) => (State::No, None),
        };
        self.states[index] = after;
        Reaction { answer, is_newly_on: after == State::Yes && before != State::Yes }
    }
}
