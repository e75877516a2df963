//! Telnet over TLS, with OpenSSL making the certificates and checking them.

use std::fs;

use endpaper_bot::client::Profile;

use crate::harness::{Player, Program, Server, assert_says, eventually, installed};

const CONFIG: &str = "[tls]\nlisten = \"127.0.0.1:0\"\ncertificate = \"live.crt\"\nkey = \"live.key\"";

/// A server that has not been started, with the pairs `old` and `new` in its folder and `old` in use.
fn certified() -> Option<Server> {
    let server = Server::stopped(CONFIG);
    for name in ["old", "new"] {
        let request = format!(
            "req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN={name} -keyout {name}.key -out {name}.crt"
        );
        let made = installed(&["openssl"], server.folder())?.args(request.split(' ')).output().unwrap();
        assert!(made.status.success(), "{}", String::from_utf8_lossy(&made.stderr));
    }
    put(&server, "old.crt", "live.crt");
    put(&server, "old.key", "live.key");
    Some(server)
}

fn put(server: &Server, from: &str, to: &str) {
    fs::copy(server.folder().join(from), server.folder().join(to)).unwrap();
}

/// A guest whose client trusts one certificate and no other.
#[track_caller]
fn guest_trusting(server: &Server, certificate: &str) -> Program {
    let mut openssl = installed(&["openssl"], server.folder()).unwrap();
    openssl.args([
        "s_client",
        "-quiet",
        "-verify_return_error",
        "-CAfile",
        certificate,
        "-connect",
        server.address("tls"),
    ]);
    let mut client = Program::start(&mut openssl);
    client.until("screen reader");
    client.ask("guest", "Exits:");
    client
}

#[test]
fn a_renewed_certificate_is_used_without_a_restart_and_half_a_renewal_is_not() {
    let Some(mut server) = certified() else { return };
    server.run();
    let mut first = guest_trusting(&server, "old.crt");

    put(&server, "new.crt", "live.crt");
    guest_trusting(&server, "old.crt");
    guest_trusting(&server, "old.crt");
    eventually("both were logged", || server.log().matches("came in").count() == 3);
    assert_eq!(server.log().matches("keeping the old TLS certificate").count(), 1);

    put(&server, "new.key", "live.key");
    guest_trusting(&server, "new.crt");
    fs::remove_file(server.folder().join("live.key")).unwrap();
    guest_trusting(&server, "new.crt");
    first.ask("look", "Exits:");
}

#[test]
fn the_plain_port_advertises_the_encrypted_one() {
    let Some(mut server) = certified() else { return };
    server.run();
    let mut player = Player::telnet(&server, Profile { status: true, ..Profile::default() });
    player.reply();
    player.ask("guest");
    let port = server.address("tls").split_once(':').unwrap().1;
    assert_says(&String::from_utf8_lossy(player.client.transcript()), &format!("\x01SSL\x02{port}\x01"));
}

#[test]
fn an_unusable_certificate_stops_the_start_and_names_its_file() {
    let Some(mut server) = certified() else { return };
    for (from, to, complaint) in [
        ("new.key", "live.key", "live.key cannot be used with the certificate"),
        ("old.crt", "live.key", "live.key holds no unencrypted private key"),
        ("old.key", "live.crt", "live.crt holds no certificate"),
    ] {
        put(&server, from, to);
        assert_says(&server.try_run(&[]).unwrap_err(), complaint);
    }
    fs::remove_file(server.folder().join("live.crt")).unwrap();
    assert_says(&server.try_run(&[]).unwrap_err(), "live.crt for TLS");
}
