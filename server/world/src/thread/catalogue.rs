//! The thread's part of a seed's catalogue.

use std::fmt;

use super::Thread;

impl fmt::Display for Thread {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (source, clue) in self.clues.iter().chain([&self.slip]) {
            writeln!(out, "{:?} at {source}", clue.topic)?;
            clue.facts.iter().try_for_each(|fact| writeln!(out, "  {fact:?}"))?;
        }
        writeln!(out, "Elevator code: symbols {:?}", self.code.map(|symbol| symbol + 1))?;
        writeln!(
            out,
            "Passcode: signs {:?}, on the walls of {:?}",
            self.passcode.map(|sign| sign + 1),
            self.walls
        )?;
        writeln!(out, "Toolboxes: {:?}", self.toolboxes)
    }
}
