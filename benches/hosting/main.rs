//! What the whole server costs, over real sockets and beside a bare epoll floor. It reads `/proc`, so it needs Linux.
//!
//! `cargo bench --bench hosting` runs `cpu`, `memory`, `crowd`, `entrance`, `idle`, `neighbours` and `start`. Name
//! some after `--` to run only those. `soak` takes an hour, and runs only when it is named.

mod floor;
#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
#[path = "../../tests/e2e/harness/mod.rs"]
mod harness;
mod idle;
mod neighbours;

use std::fs;
use std::time::{Duration, Instant};

use clap::Parser;
use endpaper_bot::load::{Args, Crowd, Report};
use floor::Floor;
use harness::{Server, Way};
use tokio::runtime::Runtime;

/// Rounds of each CPU measurement. They alternate, so that a busy moment falls on all alike.
const ROUNDS: usize = 7;

fn main() {
    let named: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    if named == [floor::ARGUMENT] {
        return floor::serve().unwrap();
    }
    let load = Load(tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap());
    let usual = ["cpu", "memory", "crowd", "entrance", "idle", "neighbours", "start"].map(String::from);
    for part in if named.is_empty() { &usual[..] } else { &named } {
        match part.as_str() {
            "cpu" => cpu(&load),
            "memory" => memory(&load),
            "crowd" => crowd(&load),
            "entrance" => entrance(&load),
            "idle" => idle::run(),
            "neighbours" => neighbours::measure(&load),
            "start" => start(),
            "soak" => soak(&load),
            other => panic!("there is no part called {other}"),
        }
    }
}

/// The load generator, on this thread.
struct Load(Runtime);

impl Load {
    fn gather(&self, flags: &str) -> Crowd {
        self.0
            .block_on(Crowd::gather(Args::parse_from(["load"].into_iter().chain(flags.split(' ')))))
            .unwrap()
    }

    /// A run's report, and the microseconds of CPU that a process spent on each of its commands.
    fn play(&self, crowd: &mut Crowd, process: u32) -> (Report, f64) {
        let before = cpu_time(process);
        let report = self.0.block_on(crowd.play());
        assert!(report.dropped.is_empty(), "{:?}", report.dropped[0]);
        let each = (cpu_time(process) - before).as_secs_f64() * 1e6 / report.commands() as f64;
        (report, each)
    }
}

/// User and system time of every thread, which Linux reports in hundredths of a second.
fn cpu_time(process: u32) -> Duration {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
    let fields = stat.rsplit_once(") ").unwrap().1.split(' ');
    Duration::from_millis(
        10 * fields.skip(11).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum::<u64>(),
    )
}

fn resident_kib(process: u32) -> f64 {
    status_kib(process, "VmRSS:")
}

fn status_kib(process: u32, field: &str) -> f64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    status.split_once(field).unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

fn cpu(load: &Load) {
    let (floor, server) = (Floor::start(), Server::start());
    let (telnet, web) = (server.address("telnet"), server.address("web"));
    let cases = [
        ("floor", format!("--telnet {} --say look --no-gmcp", floor.address)),
        ("look, plain telnet", format!("--telnet {telnet} --say look --no-gmcp")),
        ("look, with GMCP", format!("--telnet {telnet} --say look")),
        ("look, websocket", format!("--web {web} --say look")),
        ("move, with GMCP", format!("--telnet {telnet} --play pace")),
        ("mixed, with GMCP", format!("--telnet {telnet} --play mixed")),
    ];
    let mut rounds = cases.each_ref().map(|_| Vec::new());
    for _ in 0..ROUNDS {
        for ((name, flags), rounds) in cases.iter().zip(&mut rounds) {
            let mut crowd = load.gather(&format!("{flags} --players 100 --every 0 --seconds 1"));
            let writes = server.metric("writes_total");
            let (report, each) =
                load.play(&mut crowd, if *name == "floor" { floor.process.id() } else { server.id() });
            let saved = (server.metric("writes_total") - writes) as f64 / report.commands() as f64;
            rounds.push([each, report.rate(), saved * 100.0]);
            drop(crowd);
            harness::eventually("the crowd left", || server.metric("connections") == 0);
        }
    }
    println!("100 players, each typing as fast as they are answered; medians of {ROUNDS} rounds");
    println!("{:<20}{:>12}{:>12}{:>12}{:>12}", "", "CPU us", "x floor", "a second", "% fsynced");
    for ((name, _), figures) in cases.iter().zip(&rounds) {
        let [each, rate, saved] =
            [0, 1, 2].map(|column| median(figures.iter().map(|row| row[column]).collect()));
        let ratio = median(figures.iter().zip(&rounds[0]).map(|(row, floor)| row[0] / floor[0]).collect());
        println!("{name:<20}{each:>12.1}{ratio:>12.2}{rate:>12.0}{saved:>12.0}");
    }
}

fn memory(load: &Load) {
    const PLAYERS: u32 = 5000;
    for transport in ["telnet", "web"] {
        let server = Server::start();
        let flags = format!("--{transport} {} --every 1 --seconds 5", server.address(transport));
        let [(few, _first), (many, _second)] = [1000, PLAYERS].map(|players| {
            let mut crowd = load.gather(&format!("{flags} --players {players}"));
            load.play(&mut crowd, server.id());
            (resident_kib(server.id()), crowd)
        });
        let each = (many - few) / f64::from(PLAYERS);
        println!(
            "an idle {transport} player: {each:.1} KiB resident, going from 1,000 to 6,000 ({:.0} MiB)",
            many / 1024.0
        );
    }
}

fn crowd(load: &Load) {
    let server = Server::start();
    let mut crowd =
        load.gather(&format!("--telnet {} --players 10000 --every 2 --seconds 60", server.address("telnet")));
    let (report, each) = load.play(&mut crowd, server.id());
    println!(
        "{report}\n{each:.0} us of CPU a command, {:.0} MiB resident",
        resident_kib(server.id()) / 1024.0
    );
}

/// Everyone comes and goes between the Entrance and the stair, as fast as they are answered.
fn entrance(load: &Load) {
    let server = Server::start();
    for players in [10, 100, 2000] {
        let flags =
            format!("--telnet {} --players {players} --play pace --every 0", server.address("telnet"));
        let mut crowd = load.gather(&format!("{flags} --seconds 2"));
        let each = median((0..3).map(|_| load.play(&mut crowd, server.id()).1).collect());
        println!("{players} players coming and going in the Entrance: {each:.1} us of CPU a move");
        drop(crowd);
        harness::eventually("the crowd left", || server.metric("connections") == 0);
    }
}

fn start() {
    let mut server = Server::start();
    server.enter(Way::Telnet, "create Ilse lantern-moth-42").wander(50);
    server.stop("TERM");
    server.sql(
        "WITH copies(number) AS (SELECT 2 UNION ALL SELECT number + 1 FROM copies WHERE number < 100000)
         INSERT INTO players SELECT number, name || number, folded || number, password, banned, created, seen
         FROM copies, (SELECT * FROM players);
         INSERT INTO records SELECT id, key, value FROM players CROSS JOIN records WHERE id > 1 AND player = 1",
    );
    let timed = |_| {
        server.kill();
        let started = Instant::now();
        server.run();
        let ready = started.elapsed();
        server.enter(Way::Telnet, "connect Ilse99999 lantern-moth-42");
        [ready, started.elapsed()].map(|took| took.as_secs_f64() * 1000.0)
    };
    let runs: Vec<_> = (0..ROUNDS).map(timed).collect();
    let [ready, playing] = [0, 1].map(|column| median(runs.iter().map(|run| run[column]).collect()));
    let size = server.database().metadata().unwrap().len() >> 20;
    println!(
        "100,000 accounts ({size} MiB), after kill -9: ready in {ready:.0} ms, a player logged in by {playing:.0} ms"
    );
}

fn soak(load: &Load) {
    let server = Server::start();
    let (telnet, web) = (server.address("telnet"), server.address("web"));
    let mut crowd = load
        .gather(&format!("--telnet {telnet} --web {web} --players 500 --every 2 --visit 200 --seconds 300"));
    for minute in (5..=60).step_by(5) {
        let (report, each) = load.play(&mut crowd, server.id());
        let [resident, heap] = ["VmRSS:", "RssAnon:"].map(|field| status_kib(server.id(), field) / 1024.0);
        println!(
            "minute {minute}: {resident:.1} MiB resident, {heap:.1} of it heap and stacks; {} commands at {each:.0} us, {} of them pages",
            report.commands(),
            report.pages
        );
    }
}
