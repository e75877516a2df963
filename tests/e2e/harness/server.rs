//! The built binary, serving from a folder of its own.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};

use sqlx::{Connection, Row, SqliteConnection};
use tempfile::TempDir;

use super::{PATIENCE, Player, Way, endpaper, eventually, outcome};

/// A server, killed when it is dropped. Its folder holds `endpaper.toml`, `data` and `log`.
pub struct Server {
    folder: TempDir,
    process: Option<Child>,
    ready: String,
    /// The environment of its next start, which overrides its config file.
    pub env: Vec<(&'static str, String)>,
}

impl Server {
    /// A running server, with no limits on this machine's players.
    pub fn start() -> Self {
        Self::with_config("exempt = \"127.0.0.0/8\"")
    }

    /// A running server with this config file, and so with limits unless it says otherwise.
    pub fn with_config(config: &str) -> Self {
        let mut server = Self::stopped(config);
        server.run();
        server
    }

    /// A running server with this seed, and no limits on this machine's players.
    pub fn with_seed(seed: &str) -> Self {
        let mut server = Self::stopped("exempt = \"127.0.0.0/8\"");
        server.try_run(&["--seed", seed]).unwrap();
        server
    }

    /// A server that has not been started yet.
    pub fn stopped(config: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("endpaper.toml"), config).unwrap();
        let listeners =
            ["ENDPAPER_TELNET", "ENDPAPER_WEB", "ENDPAPER_METRICS"].map(|name| (name, "127.0.0.1:0".into()));
        let env = listeners.into_iter().chain([("ENDPAPER_SEED", "end to end".into())]).collect();
        Self { folder, process: None, ready: String::new(), env }
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn database(&self) -> PathBuf {
        self.folder().join("data/endpaper.db")
    }

    /// The binary, pointed at this server's config file.
    pub fn command(&self, subcommand: &str) -> Command {
        let mut command = endpaper();
        command
            .arg(subcommand)
            .arg("--config")
            .arg(self.folder().join("endpaper.toml"))
            .envs(self.env.clone());
        command
    }

    /// Starts it, killing it first if it is running.
    pub fn run(&mut self) {
        self.try_run(&[]).unwrap();
    }

    /// Starts it with more flags, or gives what it said as it refused to.
    pub fn try_run(&mut self, flags: &[&str]) -> Result<(), String> {
        self.kill();
        let already = self.log().len();
        let log = fs::File::options().create(true).append(true).open(self.folder().join("log")).unwrap();
        self.run_with(flags, log.into());
        if self.ready.starts_with("ready ") {
            return Ok(());
        }
        assert!(!self.wait().success());
        Err(self.log().split_off(already))
    }

    /// Starts it with its log going to `log`, and waits until it is ready or has given up.
    pub fn run_with(&mut self, flags: &[&str], log: Stdio) {
        let mut process =
            self.command("serve").args(flags).stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        self.ready.clear();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut self.ready).unwrap();
        self.process = Some(process);
    }

    /// `kill -9`.
    pub fn kill(&mut self) {
        if let Some(mut process) = self.process.take() {
            process.kill().unwrap();
            process.wait().unwrap();
        }
    }

    /// Sends a signal such as `TERM`, and waits for the exit.
    pub fn stop(&mut self, signal: &str) -> ExitStatus {
        assert!(
            Command::new("sh")
                .arg("-c")
                .arg(format!("kill -{signal} {}", self.id()))
                .status()
                .unwrap()
                .success()
        );
        self.wait()
    }

    /// Waits for it to exit.
    pub fn wait(&mut self) -> ExitStatus {
        eventually("the server stopped", || self.process.as_mut().unwrap().try_wait().unwrap().is_some());
        self.process.take().unwrap().wait().unwrap()
    }

    pub fn id(&self) -> u32 {
        self.process.as_ref().unwrap().id()
    }

    /// `HOST:PORT` of a listener in the `ready` line: `telnet`, `web`, `tls` or `metrics`.
    pub fn address(&self, listener: &str) -> &str {
        let found =
            self.ready.split_whitespace().find_map(|word| word.strip_prefix(listener)?.strip_prefix('='));
        found.unwrap().trim_start_matches("http://")
    }

    /// All that it has logged, over all its runs.
    pub fn log(&self) -> String {
        fs::read_to_string(self.folder().join("log")).unwrap_or_default()
    }

    /// A player who has typed `login` at the greeting, and is in the Library.
    pub fn enter(&self, way: Way, login: &str) -> Player {
        let mut player = Player::greeted(self, way);
        let shown = player.ask(login);
        assert!(shown.contains("Exits:"), "{login}: {shown}");
        player
    }

    /// Moves every saved player to an address, and starts the server again.
    pub fn move_everyone_to(&mut self, address: &str) {
        self.kill();
        self.sql(&format!(
            "UPDATE records SET value = CAST(json_set(CAST(value AS TEXT), '$.walk.at', '{address}') AS BLOB)
             WHERE key = 'state'"
        ));
        self.run();
    }

    /// Runs `endpaper admin`.
    pub fn admin(&self, order: &[&str]) -> Result<String, String> {
        outcome(self.command("admin").args(order).output().unwrap())
    }

    /// The status and body that a listener gives for a path.
    pub fn get(&self, listener: &str, path: &str) -> (u16, String) {
        let mut socket = TcpStream::connect(self.address(listener)).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        socket.write_all(format!("GET {path} HTTP/1.0\r\nHost: localhost\r\n\r\n").as_bytes()).unwrap();
        let mut response = String::new();
        socket.read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    /// The value of one metric, such as `players`, or 0 if it has none yet.
    pub fn metric(&self, name: &str) -> u64 {
        let page = self.get("metrics", "/metrics").1;
        page.lines()
            .find_map(|line| line.strip_prefix(&format!("endpaper_{name} "))?.parse().ok())
            .unwrap_or(0)
    }

    /// Runs SQL on its database, and gives the first column, which must be text.
    pub fn sql(&self, sql: &str) -> Vec<String> {
        super::player::block_on(async {
            let mut connection = SqliteConnection::connect(self.database().to_str().unwrap()).await.unwrap();
            let rows = sqlx::raw_sql(sqlx::AssertSqlSafe(sql)).fetch_all(&mut connection).await.unwrap();
            connection.close().await.unwrap();
            rows.iter().map(|row| row.get(0)).collect()
        })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            eprintln!("The server's log:\n{}", self.log());
        }
    }
}
