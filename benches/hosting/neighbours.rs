//! What the slowest lines that anyone can type cost everybody else.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use endpaper_world::{Address, Building, World};

use crate::Load;
use crate::harness::{Player, Server, Way, assert_says};

/// As many connections as one address is allowed.
const HOGS: usize = 32;

/// The room with the most books, of the first few thousand on a floor.
fn fullest_room(world: &World) -> (Address, String) {
    let mut found = vec![Address::Stairhead(Building::from_index(0).floor(1))];
    let mut rooms = Vec::new();
    while let Some(place) =
        found.get(rooms.len()).filter(|_| rooms.len() < 3000).map(|at| world.place(at).unwrap())
    {
        let new = place.exits.iter().filter(|exit| exit.leads_anywhere() && !found.contains(&exit.to));
        found.extend(Vec::from_iter(new.map(|exit| exit.to)));
        rooms.push(place);
    }
    rooms.retain(|place| matches!(place.address, Address::Room(_)));
    let books =
        |place: &&endpaper_world::Place| place.fixtures.shelves.iter().map(|shelf| shelf.books).sum::<u16>();
    let room = rooms.iter().max_by_key(books).unwrap();
    (room.address, world.book_in(room, 1, 1).unwrap().title(endpaper_world::books::Spelling::Ascii))
}

pub fn measure(load: &Load) {
    let mut server = Server::with_config("exempt = '127.0.0.1'\nproxies = '127.0.0.1'");
    for hog in 0..HOGS {
        server.enter(Way::Telnet, &format!("create Hog{hog} lantern-moth-42")).ask("stair");
    }
    let (room, title) = fullest_room(&World::new(server.admin(&["seed"]).unwrap().trim()));
    let (room, searches) = (room.to_string(), vec![format!("examine {title}"); 20].join(";"));
    println!("200 players, each a mixed command every 0.2 s, beside one address that repeats a line");
    println!("{:<28}{:>12}{:>12}{:>12}{:>16}", "", "p50 ms", "p99 ms", "p99.9 ms", "theirs a second");
    for (name, hogs, place, line, answer) in [
        ("nobody", 0, "Entrance", "", ""),
        ("one player, find", 1, "Annex:0", "find the 14 bus", "character"),
        ("32 players, find", HOGS, "Annex:0", "find the 14 bus", "character"),
        ("32 players, 20 titles a line", HOGS, &room, &searches, "call number"),
    ] {
        server.move_everyone_to(place);
        let mut crowd = load
            .gather(&format!("--telnet {} --players 200 --every 0.2 --seconds 8", server.address("telnet")));
        let hogs = Vec::from_iter((0..hogs).map(|hog| {
            let mut player = Player::web(&server, &[("x-forwarded-for", "192.0.2.1")]);
            player.reply();
            player.ask(&format!("connect Hog{hog} lantern-moth-42"));
            player
        }));
        let (before, is_over) = (server.metric("commands_total"), &AtomicBool::new(false));
        let report = thread::scope(|scope| {
            for mut hog in hogs {
                scope.spawn(move || {
                    while !is_over.load(Relaxed) {
                        assert_says(&hog.ask(line), answer);
                    }
                });
            }
            let (report, _) = load.play(&mut crowd, server.id());
            is_over.store(true, Relaxed);
            report
        });
        let theirs = (server.metric("commands_total") - before - report.commands() as u64) / 8;
        let [median, late, latest] = [500, 990, 999].map(|share| report.latency(share));
        println!("{name:<28}{median:>12.1}{late:>12.1}{latest:>12.1}{theirs:>16}");
    }
}
