//! Other people's programs, typed at and read as a player would.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Instant;

use super::PATIENCE;

/// A command that runs the first of `names` that is installed, in `folder` and with no settings of the caller's.
///
/// If none is, the test cannot run: that is a failure in CI, and elsewhere is said past the test's capture.
pub fn installed(names: &[&str], folder: &Path) -> Option<Command> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    // Debian puts TinTin++ among its games, which are often not on the path.
    let places: Vec<PathBuf> = std::env::split_paths(&path).chain(["/usr/games".into()]).collect();
    let found = names
        .iter()
        .flat_map(|name| places.iter().map(move |place| place.join(name)))
        .find(|file| file.is_file());
    let Some(program) = found else {
        let complaint = format!("{} is not installed. scripts/test installs it where it can.", names[0]);
        assert!(std::env::var("CI").as_deref() != Ok("true"), "{complaint}");
        writeln!(std::io::stderr().lock(), "\n*** NOT TESTED: {complaint} ***").unwrap();
        return None;
    };
    let mut command = Command::new(program);
    command.current_dir(folder).env("HOME", folder).env("TERM", "xterm-256color").env("LC_ALL", "C.UTF-8");
    Some(command)
}

/// A running program, killed when it is dropped.
pub struct Program {
    process: Child,
    output: Receiver<Vec<u8>>,
    unread: Vec<u8>,
}

impl Program {
    pub fn start(command: &mut Command) -> Self {
        let (mut reader, writer) = std::io::pipe().unwrap();
        let process =
            command.stdin(Stdio::piped()).stderr(writer.try_clone().unwrap()).stdout(writer).spawn().unwrap();
        // The command holds the pipe open until it is given others.
        command.stdout(Stdio::null()).stderr(Stdio::null());
        let (sender, output) = channel();
        std::thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                sender.send(buffer[..count].to_vec()).ok();
            }
        });
        Self { process, output, unread: Vec::new() }
    }

    /// Waits for `words`, and gives all that was shown up to their end.
    #[track_caller]
    pub fn until(&mut self, words: &str) -> String {
        let start = Instant::now();
        loop {
            if let Some(at) = self.unread.windows(words.len()).position(|bytes| bytes == words.as_bytes()) {
                return String::from_utf8_lossy(self.unread.drain(..at + words.len()).as_slice())
                    .into_owned();
            }
            match self.output.recv_timeout(PATIENCE.saturating_sub(start.elapsed())) {
                Ok(bytes) => self.unread.extend(bytes),
                Err(_) => panic!("{words:?} never came, after:\n{}", String::from_utf8_lossy(&self.unread)),
            }
        }
    }

    /// Types a line, and waits for `words`.
    #[track_caller]
    pub fn ask(&mut self, line: &str, words: &str) -> String {
        self.process.stdin.as_mut().unwrap().write_all(format!("{line}\n").as_bytes()).unwrap();
        self.until(words)
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
