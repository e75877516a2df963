//! The listening sockets, and what each does with a connection before the loop has it.

mod http;

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use socket2::{Domain, SockRef, Socket, TcpKeepalive, Type};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{sleep, timeout};

pub use http::{metrics, web};

use crate::host::{Host, Tally, lock};
use crate::transport::{self, Peer, tls};

/// How long a client has for a TLS handshake, or for the head of an HTTP request.
const HANDSHAKE: Duration = Duration::from_secs(10);
/// The most that the kernel holds for one client, which would otherwise grow to megabytes.
const SEND_BUFFER: usize = 128 << 10;
/// A browser fetches over several sockets at once, so each allowed connection brings this many.
const SOCKETS_A_CONNECTION: u32 = 8;

/// Why an address cannot be listened on.
#[derive(Debug, thiserror::Error)]
#[error("cannot listen on {address}: {}; choose another address for `{setting}`", match cause.kind() {
    io::ErrorKind::AddrInUse => "the port is in use".to_owned(),
    io::ErrorKind::AddrNotAvailable => "this machine has no such address".to_owned(),
    _ => cause.to_string(),
})]
pub struct BindError {
    setting: &'static str,
    address: SocketAddr,
    cause: io::Error,
}

/// A listening socket.
pub struct Listener {
    socket: TcpListener,
    /// The address that was really bound.
    pub address: SocketAddr,
}

impl Listener {
    /// Listens on the address that `setting` gave.
    pub fn bind(setting: &'static str, address: SocketAddr) -> Result<Self, BindError> {
        let bind = || {
            let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
            if address.is_ipv6() {
                socket.set_only_v6(false)?;
            }
            socket.set_reuse_address(true)?;
            socket.set_send_buffer_size(SEND_BUFFER)?;
            socket.set_nonblocking(true)?;
            socket.bind(&address.into())?;
            // After a restart everyone comes back at once.
            socket.listen(8192)?;
            let socket = TcpListener::from_std(socket.into())?;
            Ok(Self { address: socket.local_addr()?, socket })
        };
        bind().map_err(|cause| BindError { setting, address, cause })
    }

    /// The next connection. With no file descriptors left, newcomers wait in the backlog until some are.
    async fn accept(&self) -> (TcpStream, SocketAddr) {
        let mut complained = false;
        loop {
            match self.socket.accept().await {
                Ok((stream, from)) => {
                    // Keepalives find a client that vanished without a word, within three minutes.
                    let probes = TcpKeepalive::new().with_time(Duration::from_secs(120));
                    let probes = probes.with_interval(Duration::from_secs(15)).with_retries(4);
                    if stream.set_nodelay(true).and(SockRef::from(&stream).set_tcp_keepalive(&probes)).is_ok()
                    {
                        return (stream, SocketAddr::new(from.ip().to_canonical(), from.port()));
                    }
                }
                Err(cause) if cause.kind() == io::ErrorKind::ConnectionAborted => {}
                Err(cause) => {
                    if !std::mem::replace(&mut complained, true) {
                        tracing::warn!(%cause, listener = %self.address, "cannot accept connections for now");
                    }
                    sleep(Duration::from_millis(100)).await;
                }
            }
        }
    }
}

/// Sockets that are not yet players, and so are not on the roster: handshakes and HTTP requests.
#[derive(Clone, Default)]
struct Porch(Arc<Mutex<Tally>>);

/// One socket's place in the porch.
struct Waiting(Porch, IpAddr);

impl Porch {
    fn enter(&self, host: &Host, address: IpAddr) -> Option<Waiting> {
        let config = &host.config;
        let most = match config.is_exempt(address) || config.is_proxy(address) {
            true => u32::MAX,
            false => config.limits.connections_per_address.saturating_mul(SOCKETS_A_CONNECTION),
        };
        if lock(&self.0).open(address, most) {
            return Some(Waiting(self.clone(), address));
        }
        host.metrics.refused("connections_per_address", address);
        None
    }
}

impl Drop for Waiting {
    fn drop(&mut self) {
        lock(&self.0.0).close(self.1);
    }
}

/// Serves plain telnet.
pub async fn telnet(listener: Listener, host: Arc<Host>) {
    loop {
        let (stream, from) = listener.accept().await;
        tokio::spawn(transport::telnet::serve(
            stream,
            host.clone(),
            Peer { address: from.ip(), encrypted: false },
        ));
    }
}

/// Serves telnet over TLS.
pub async fn telnet_over_tls(listener: Listener, acceptor: tls::Acceptor, host: Arc<Host>) {
    let (acceptor, porch) = (Arc::new(acceptor), Porch::default());
    loop {
        let (stream, from) = listener.accept().await;
        let Some(waiting) = porch.enter(&host, from.ip()) else { continue };
        let (acceptor, host) = (acceptor.clone(), host.clone());
        tokio::spawn(async move {
            let Ok(Ok(stream)) = timeout(HANDSHAKE, acceptor.accept(stream)).await else { return };
            drop(waiting);
            transport::telnet::serve(stream, host, Peer { address: from.ip(), encrypted: true }).await;
        });
    }
}
