//! A player at either kind of keyboard, who waits for each reply.

use std::collections::HashMap;
use std::sync::LazyLock;

use endpaper_bot::client::{Attention, Client, Profile, Received};
use serde_json::Value;
use tokio::runtime::{Builder, Runtime};

use super::{PATIENCE, Server};

/// A transport.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Telnet,
    Web,
}

impl Way {
    pub const BOTH: [Self; 2] = [Self::Telnet, Self::Web];
}

/// Runs a future to its end, and fails if that takes too long.
#[track_caller]
pub fn block_on<T>(future: impl Future<Output = T>) -> T {
    static RUNTIME: LazyLock<Runtime> =
        LazyLock::new(|| Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap());
    RUNTIME
        .block_on(async { tokio::time::timeout(PATIENCE, future).await })
        .expect("the server never answered")
}

/// A connection, and what it has been told.
pub struct Player {
    pub client: Client,
    /// The latest reply.
    pub last: Received,
    /// The latest of each package.
    packages: HashMap<String, Value>,
}

impl Player {
    /// A player who has connected, and read nothing yet.
    pub fn connected(server: &Server, way: Way) -> Self {
        match way {
            Way::Telnet => Self::telnet(server, Profile { packages: true, ..Profile::default() }),
            Way::Web => Self::web(server, &[]),
        }
    }

    /// The same, with a telnet client of a given kind.
    pub fn telnet(server: &Server, profile: Profile) -> Self {
        Self::using(block_on(Client::telnet(server.address("telnet"), profile, Attention::Record)).unwrap())
    }

    /// The same, with a websocket request that has more headers.
    pub fn web(server: &Server, headers: &[(&'static str, &str)]) -> Self {
        Self::using(block_on(Client::web(server.address("web"), headers, Attention::Record)).unwrap())
    }

    fn using(client: Client) -> Self {
        Self { client, last: Received::default(), packages: HashMap::new() }
    }

    /// A player who has read the greeting.
    pub fn greeted(server: &Server, way: Way) -> Self {
        let mut player = Self::connected(server, way);
        player.reply();
        player
    }

    /// Types a line, and does not wait.
    pub fn send(&mut self, line: &str) {
        block_on(self.client.send(line)).unwrap();
    }

    /// Sends bytes as they are by telnet, or as one text frame by websocket.
    pub fn send_raw(&mut self, bytes: impl AsRef<[u8]>) {
        block_on(self.client.send_raw(bytes.as_ref())).unwrap();
    }

    /// The text before the next prompt, without its styles.
    #[track_caller]
    pub fn reply(&mut self) -> String {
        match block_on(self.client.reply()) {
            Ok(reply) => self.note(reply),
            Err(cause) => panic!("{cause}, after: {}", self.client.take_unprompted().text),
        }
    }

    /// Types a line, and gives its reply.
    #[track_caller]
    pub fn ask(&mut self, line: &str) -> String {
        self.send(line);
        self.reply()
    }

    /// The same, or `None` if the connection has ended.
    pub fn try_ask(&mut self, line: &str) -> Option<String> {
        block_on(self.client.send(line)).ok().and_then(|()| self.try_reply())
    }

    /// The next reply, or `None` if the connection has ended.
    pub fn try_reply(&mut self) -> Option<String> {
        block_on(self.client.reply()).ok().map(|reply| self.note(reply))
    }

    /// Waits for text that nothing asked for.
    pub fn unasked(&mut self) -> String {
        loop {
            let heard = self.client.take_unprompted();
            if !self.note(heard).trim().is_empty() {
                return self.last.text.clone();
            }
            assert_eq!(block_on(self.client.listen()).unwrap(), None, "unasked output has no prompt");
        }
    }

    /// Waits for the server to close the connection, and gives its last words.
    #[track_caller]
    pub fn farewell(&mut self) -> String {
        assert_eq!(block_on(self.client.reply()).ok(), None, "a prompt came in place of a close");
        let heard = self.client.take_unprompted();
        self.note(heard)
    }

    /// The latest package of this name, or null.
    pub fn package(&self, name: &str) -> &Value {
        self.packages.get(name).unwrap_or(&Value::Null)
    }

    /// Where they are.
    pub fn address(&self) -> String {
        self.package("Room.Info")["address"].as_str().unwrap().to_owned()
    }

    /// The words of the exits here.
    pub fn exits(&self) -> Vec<String> {
        self.package("Room.Info")["exits"].as_object().unwrap().keys().cloned().collect()
    }

    /// Walks for `steps`, and on until they are somewhere other than where they began.
    pub fn wander(&mut self, steps: usize) {
        let start = self.address();
        for step in 0..steps + 100 {
            if step >= steps && self.address() != start {
                return;
            }
            let exits = self.exits();
            self.ask(&exits[step * step / 2 % exits.len()]);
        }
        panic!("no way leads out of {start}");
    }

    fn note(&mut self, received: Received) -> String {
        let parsed =
            |(name, json): &(String, String)| (name.clone(), serde_json::from_str(json).unwrap_or_default());
        self.packages.extend(received.packages.iter().map(parsed));
        self.last = received;
        self.last.text.clone()
    }
}
