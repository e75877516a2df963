//! What a reply costs between a line's bytes arriving and the reply's being ready to write.
//!
//! `cargo bench -p endpaper-protocol`. Each figure is the best of many short runs, which other load cannot improve.

use std::hint::black_box;
use std::time::Instant;

use endpaper_protocol::gmcp::Package;
use endpaper_protocol::telnet::Session;
use endpaper_protocol::text::{Block, Role, Span};
use endpaper_protocol::window::{Charset, Window};

const RUNS: usize = 300;
const REPLIES: u32 = 50;

const ROOM: &str = "The shelves here stop a hand short of the ceiling, and the gap has been stuffed with \
    newspaper. A radiator ticks under the place where a window would be. On the nearer desk somebody has \
    sharpened a pencil down to the ferrule and swept the shavings into a square. The carpet is brown, worn \
    pale along a path that goes round the room twice before it leaves.";
const INFO: &str = r#"{"num":1840276533,"name":"Stacks","area":"Building G, floor 4","environment":"stacks","address":"G4:B2:7:c2","exits":{"north":90417265,"east":1377120954}}"#;
const FOREIGN: &str = "Варэн толиш кумра, ёсте на дривун. Ошель тамирэ зугота ли вэрнаш, ком ута селим. ";

fn place() -> Vec<Block> {
    let exit = |word| Span::new(Role::Exit, word);
    vec![
        Block::Heading { title: "Stacks".into(), address: "G4:B2:7:c2".into() },
        Span::plain(ROOM).into(),
        Block::Gap,
        Block::line(vec![Span::new(Role::Thing, "Five shelves"), Span::plain(". Two desks.")]),
        Block::line(vec![Span::plain("Exits: "), exit("north"), Span::plain(", "), exit("east")]),
    ]
}

fn measure(name: &str, blocks: &[Block], window: Window, agreed: &[u8]) {
    let info = Package { name: "Room.Info", json: INFO.into() };
    let mut session = Session::default();
    session.feed(agreed);
    let mut bytes = 0;
    let mut run = || {
        let start = Instant::now();
        for _ in 0..REPLIES {
            session.feed(b"look\r\n");
            black_box(session.hear());
            session.send_text(black_box(blocks), &window);
            session.send_package(&info);
            session.send_prompt(&[Span::plain("> ")], false, &window);
            bytes = black_box(session.unsent()).len();
            session.mark_sent(bytes);
        }
        start.elapsed() / REPLIES
    };
    let best = (0..RUNS).map(|_| run()).min().unwrap_or_default();
    println!("{name:<32} {:>8.2} {bytes:>7}", best.as_secs_f64() * 1e6);
}

fn main() {
    let (packages, compressed) = (b"\xff\xfd\xc9", b"\xff\xfd\xc9\xff\xfd\x56");
    let usual = Window::default();
    let page = [Block::Page(vec![Span::plain(FOREIGN.repeat(4)).into(); 5])];
    println!("{:<32} {:>8} {:>7}", "reply", "µs", "bytes");
    measure("a place", &place(), usual, packages);
    measure("a place, spoken", &place(), Window { spoken: true, ..usual }, packages);
    measure("a place, compressed", &place(), usual, compressed);
    measure("a page of Cyrillic", &page, usual, b"");
    measure("a page of Cyrillic, in ASCII", &page, Window { charset: Charset::Ascii, ..usual }, b"");
    println!("An idle session is {} bytes.", size_of::<Session>());
}
