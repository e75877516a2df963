//! Administration of a running server, over a Unix socket in its data folder: one JSON line each way.

mod orders;

use std::fs::{self, File, Permissions};
use std::io::{self, BufRead, Write};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{UnixListener, UnixStream};

pub use orders::Order;

use crate::host::Host;

const NAME: &str = "admin.sock";

/// What an order printed, or why it failed.
type Answer = Result<String, String>;

/// Binds or connects. A socket's path may be only about 100 bytes, so on Linux a deep one is reached through its folder.
fn at_socket<T>(data: &Path, open: impl Fn(PathBuf) -> io::Result<T>) -> io::Result<T> {
    match open(data.join(NAME)) {
        Err(cause) if cause.kind() == io::ErrorKind::InvalidInput && cfg!(target_os = "linux") => {
            let folder = File::open(data)?;
            open(format!("/proc/self/fd/{}/{NAME}", folder.as_raw_fd()).into())
        }
        opened => opened,
    }
}

/// The server's end. Its file goes when it does.
pub struct Socket {
    listener: UnixListener,
    path: PathBuf,
    owner: u32,
}

impl Socket {
    /// Listens in a data folder that this process has locked, so any socket already there is a dead one.
    pub fn bind(data: &Path) -> Result<Self, String> {
        let path = data.join(NAME);
        let bind = || {
            fs::remove_file(&path).ok();
            let listener = at_socket(data, UnixListener::bind)?;
            fs::set_permissions(&path, Permissions::from_mode(0o600))?;
            io::Result::Ok(Self { listener, owner: fs::metadata(&path)?.uid(), path: path.clone() })
        };
        bind().map_err(|cause| format!("cannot listen on {}: {cause}", path.display()))
    }

    /// Takes orders from the server's own user, and from root.
    pub async fn serve(self, host: Arc<Host>) {
        loop {
            match self.listener.accept().await {
                // The mode alone would leave a moment between binding and setting it.
                Ok((stream, _))
                    if stream.peer_cred().is_ok_and(|peer| [0, self.owner].contains(&peer.uid())) =>
                {
                    tokio::spawn(answer(stream, host.clone()));
                }
                _ => tokio::time::sleep(Duration::from_millis(100)).await,
            }
        }
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        fs::remove_file(&self.path).ok();
    }
}

async fn answer(mut stream: UnixStream, host: Arc<Host>) -> io::Result<()> {
    let mut line = String::new();
    BufReader::new((&mut stream).take(64 << 10)).read_line(&mut line).await?;
    let answer: Answer = match serde_json::from_str::<Order>(&line) {
        Ok(order) => order.carry_out(&host).await.map_err(|cause| cause.to_string()),
        Err(_) => Err("the server does not know this order; it may be another version".to_owned()),
    };
    stream.write_all(format!("{}\n", serde_json::to_string(&answer)?).as_bytes()).await
}

/// Gives an order to the server that is running on `data`.
pub fn send(data: &Path, order: &Order) -> Answer {
    let exchange = || {
        let mut stream = at_socket(data, std::os::unix::net::UnixStream::connect)?;
        writeln!(stream, "{}", serde_json::to_string(order)?)?;
        let mut line = String::new();
        io::BufReader::new(stream).read_line(&mut line)?;
        io::Result::Ok(serde_json::from_str(&line)?)
    };
    let data = data.display();
    exchange().map_err(|cause| match cause.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::ConnectionRefused => {
            format!("no server is running on the folder {data}; start it, or name its folder with --data or --config")
        }
        io::ErrorKind::PermissionDenied => {
            format!("only the user who runs the server on {data} may administer it")
        }
        _ => format!("the server on {data} did not answer: {cause}"),
    })?
}
