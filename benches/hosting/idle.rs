//! What a server spends while nobody types: with no players, and with one waiting beside the party of many floors.

use std::fs;
use std::time::{Duration, Instant, SystemTime};

use endpaper_world::World;

use crate::harness::{Server, Way};

const SEED: &str = "lantern";
const PLAYERS: usize = 500;
const WATCH: Duration = Duration::from_secs(60);

/// The time that every thread has been running, to the nanosecond. No thread of an idle server ends.
fn running_time(process: u32) -> Duration {
    let threads = fs::read_dir(format!("/proc/{process}/task")).unwrap();
    let stats = threads.filter_map(|thread| fs::read_to_string(thread.ok()?.path().join("schedstat")).ok());
    stats.map(|stat| Duration::from_nanos(stat.split(' ').next().unwrap().parse().unwrap())).sum()
}

fn watch(server: &Server, case: &str) {
    // Long enough for the threads that served the start and the logins to have ended.
    std::thread::sleep(Duration::from_secs(15));
    let (before, started) = (running_time(server.id()), Instant::now());
    std::thread::sleep(WATCH);
    let share = (running_time(server.id()) - before).div_duration_f64(started.elapsed());
    let resident = crate::resident_kib(server.id()) / 1024.0;
    println!("idle, {case}: {:.3}% of a core, {resident:.0} MiB resident", share * 100.0);
}

pub fn run() {
    let mut server = Server::with_seed(SEED);
    watch(&server, "no players");

    server.enter(Way::Telnet, "create Ilse lantern-moth-42").wander(1);
    server.stop("TERM");
    let (world, now) = (World::new(SEED), SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs());
    let floors = world.buildings().iter().flat_map(|plan| plan.each_floor());
    let places = floors.filter_map(|floor| {
        let walk = world.party(floor, world.day_on(floor, now))?.itinerary;
        Some(*walk.place_of(walk.at(now + WATCH.as_secs())?))
    });
    let copies = Vec::from_iter(places.take(PLAYERS).zip(2..).map(|(place, id)| {
        format!(
            "INSERT INTO players SELECT {id}, name || {id}, folded || {id}, password, banned, created, seen
             FROM players WHERE id = 1;
             INSERT INTO records SELECT {id}, key, iif(key = 'state',
             CAST(json_set(CAST(value AS TEXT), '$.walk.at', '{place}') AS BLOB), value) FROM records WHERE player = 1;"
        )
    }));
    server.sql(&copies.concat());
    server.try_run(&["--seed", SEED]).unwrap();
    let connect = |id| server.enter(Way::Telnet, &format!("connect Ilse{id} lantern-moth-42"));
    let players = Vec::from_iter((2..copies.len() + 2).map(connect));
    let places = std::collections::BTreeSet::from_iter(players.iter().map(|player| player.address()));
    watch(&server, &format!("{} players, each beside the party of a different floor", places.len()));
}
