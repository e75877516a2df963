//! Real telnet clients log in and play.

use std::process::Command;

use crate::harness::{Program, Server, Way, assert_says, installed};

/// Makes an account with an unseen password, walks, and writes `note`. The web then checks what was saved.
/// It gives what was shown from the password on.
fn play(server: &Server, command: &mut Command, note: &str, detected: [&str; 3]) -> String {
    let mut client = Program::start(command);
    client.until("screen reader");
    client.ask("create Ilse", "password:");
    let after_password = client.ask("lantern-moth-42", "Exits:");
    client.ask("stair", "Exits:");
    for (setting, value) in ["colour", "charset", "screenreader"].into_iter().zip(detected) {
        assert_says(&client.ask(&format!("set {setting}"), "(auto)"), &format!("is {value} (auto)"));
    }
    client.ask(&format!("note {note}"), "note 1");
    client.ask("notes", note);
    client.ask("look", "Exits:");

    let mut web = server.enter(Way::Web, "connect Ilse lantern-moth-42");
    assert_ne!(web.address(), "Entrance");
    assert_says(&web.ask("notes"), note);
    after_password
}

/// `program` with a terminal of its own, as it has when a person runs it.
fn in_terminal(server: &Server, program: &str, arguments: &str) -> Option<Command> {
    let program = installed(&[program], server.folder())?.get_program().display().to_string();
    let mut script = installed(&["script"], server.folder())?;
    let line = format!("stty columns 80 rows 24 && exec '{program}' {arguments}");
    script.env("SHELL", "/bin/sh");
    script.args(if cfg!(target_os = "linux") {
        ["-qc", &line, "/dev/null"].to_vec()
    } else {
        ["-q", "/dev/null", "sh", "-c", &line].to_vec()
    });
    Some(script)
}

/// Each of these letters has a byte that seven-bit telnet would mangle.
const AWKWARD: &str = "я Ü ” quince";

fn host_and_port(server: &Server) -> [&str; 2] {
    server.address("telnet").split_once(':').unwrap().into()
}

#[test]
fn telnet_plays() {
    let server = Server::start();
    let Some(mut telnet) = installed(&["telnet"], server.folder()) else { return };
    play(&server, telnet.args(host_and_port(&server)), AWKWARD, ["256", "utf-8", "off"]);
}

#[test]
fn telnet_in_a_terminal_hides_a_password() {
    let server = Server::start();
    let Some(mut telnet) = in_terminal(&server, "telnet", &host_and_port(&server).join(" ")) else { return };
    assert!(!play(&server, &mut telnet, AWKWARD, ["256", "utf-8", "off"]).contains("moth-42"));
}

#[test]
fn plink_plays() {
    let server = Server::start();
    let Some(mut plink) = installed(&["plink"], server.folder()) else { return };
    let [host, port] = host_and_port(&server);
    play(&server, plink.args(["-batch", "-telnet", "-P", port, host]), AWKWARD, ["256", "utf-8", "off"]);
}

#[test]
fn tinyfugue_plays_in_ascii() {
    let server = Server::start();
    let Some(mut tf) = installed(&["tf5", "tf"], server.folder()) else { return };
    play(&server, tf.arg("-v").args(host_and_port(&server)), "quince", ["16", "ascii", "off"]);
}

#[test]
fn tintin_plays_in_true_colour_and_as_a_screen_reader() {
    for (flags, spoken) in [("-G", "off"), ("-Gs", "on")] {
        let server = Server::start();
        let arguments = format!("{flags} -e '#session endpaper {}'", host_and_port(&server).join(" "));
        let Some(mut tintin) = in_terminal(&server, "tt++", &arguments) else { return };
        play(&server, &mut tintin, AWKWARD, ["true", "utf-8", spoken]);
    }
}
