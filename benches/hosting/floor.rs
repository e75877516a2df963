//! The floor: the least that any server could do. One thread, epoll, one read and one write of 600 bytes a line.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};

use mio::net::TcpListener;
use mio::{Events, Interest, Poll, Token};

/// The argument that makes the benchmark's own binary be the floor.
pub const ARGUMENT: &str = "be-the-floor";

/// The floor, in a process of its own so that its CPU is measured as the server's is.
pub struct Floor {
    pub process: Child,
    pub address: String,
}

impl Floor {
    pub fn start() -> Self {
        let mut process = Command::new(std::env::current_exe().unwrap())
            .arg(ARGUMENT)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let address = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { process, address }
    }
}

impl Drop for Floor {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).unwrap();
    }
}

pub fn serve() -> io::Result<()> {
    const LISTENER: Token = Token(0);
    let reply = [&[b'x'; 594][..], b"\r\n> \xff\xf9"].concat();
    let mut listener = TcpListener::bind(([127, 0, 0, 1], 0).into())?;
    println!("{}", listener.local_addr()?);
    let (mut poll, mut events, mut buffer) = (Poll::new()?, Events::with_capacity(1024), [0; 4096]);
    poll.registry().register(&mut listener, LISTENER, Interest::READABLE)?;
    let (mut clients, mut accepted) = (HashMap::new(), 0);
    loop {
        poll.poll(&mut events, None)?;
        for token in events.iter().map(|event| event.token()) {
            while token == LISTENER
                && let Ok((mut client, _)) = listener.accept()
            {
                accepted += 1;
                client.set_nodelay(true)?;
                client.write_all(&reply)?;
                poll.registry().register(&mut client, Token(accepted), Interest::READABLE)?;
                clients.insert(Token(accepted), client);
            }
            let Some(client) = clients.get_mut(&token) else { continue };
            match client.read(&mut buffer) {
                Ok(read @ 1..) => {
                    buffer[..read]
                        .iter()
                        .filter(|byte| **byte == b'\n')
                        .try_for_each(|_| client.write_all(&reply))?;
                }
                Err(cause) if cause.kind() == io::ErrorKind::WouldBlock => {}
                _ => drop(clients.remove(&token)),
            }
        }
    }
}
