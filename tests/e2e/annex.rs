//! The Annex, in play and from the command line.

use crate::harness::{Server, Way, endpaper, outcome};

#[test]
fn a_slip_is_made_on_a_worker_and_outlasts_a_crash() {
    let mut server = Server::start();
    server.enter(Way::Telnet, "create Noreen fourteen-bus").ask("stair");
    server.move_everyone_to("Annex:0");
    assert!(
        server
            .enter(Way::Telnet, "connect Noreen fourteen-bus")
            .ask("find alone Back soon")
            .contains("  Back soon")
    );
    assert_eq!(server.metric("slow_commands_total"), 1);
    server.run();
    let mut player = server.enter(Way::Web, "connect Noreen fourteen-bus");
    assert!(player.ask("slip 2").contains("Back soon"));
}

#[test]
fn a_location_is_saved_and_the_book_is_read_back_from_it() {
    let folder = tempfile::tempdir().unwrap();
    let annex = |line: &str| {
        let mut command = endpaper();
        outcome(
            command
                .current_dir(&folder)
                .args(["annex", "--seed", "lantern"])
                .args(line.split(' '))
                .output()
                .unwrap(),
        )
    };
    let found = annex("find --alone --save here.txt Good night, Zo\u{eb}").unwrap();
    let (heading, page) = found.split_once("\n\n").unwrap();
    assert_eq!(page.trim(), "Good night, Zoe");
    let book = annex("read --location here.txt").unwrap();
    let number: usize = heading.split([' ', ',']).nth(4).unwrap().parse().unwrap();
    assert_eq!((book.lines().count(), &book[(number - 1) * page.len()..][..page.len()]), (410 * 40, page));

    let write = |name: &str, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
    let as_on_windows = |text: &str| {
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        Vec::from_iter(marked.encode_utf16().flat_map(u16::to_le_bytes))
    };
    write("wide.txt", &as_on_windows("Good night,\nZoe\u{308}\n"));
    assert_eq!(annex("find --alone --file wide.txt").unwrap(), found);
    write("there.txt", &as_on_windows(&std::fs::read_to_string(folder.path().join("here.txt")).unwrap()));
    assert_eq!(annex("read --location there.txt").unwrap(), book);
    write("volume.txt", book.as_bytes());
    assert!(annex("find --file volume.txt").unwrap().starts_with(heading.split_once(',').unwrap().0));
    write("empty.txt", b"\n");
    assert!(annex("find --file empty.txt").unwrap_err().contains("no text"));

    assert!(annex("read --save here.txt --page 1").unwrap_err().contains("cannot write here.txt"));
    std::fs::write(folder.path().join("short.txt"), "abc\n").unwrap();
    assert!(annex("read --location short.txt").unwrap_err().contains("this has 3"));
    assert!(annex("read 6.1").unwrap_err().contains("5.19"));
}
