//! The Mudlet package: offered, fetched, and run by Lua 5.1 on the packages of a real game.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::harness::{Player, Server, Way, assert_says, installed, outcome};
use crate::telnet::gmcp;

fn guest_using(server: &Server, client: &str) -> Player {
    let mut player = Player::greeted(server, Way::Telnet);
    player.send_raw(gmcp(&format!(r#"Core.Hello {{"client": "{client}", "version": "4.19.1"}}"#)));
    player.ask("guest");
    player
}

/// JSON as a Lua expression.
fn lua(value: &Value) -> String {
    let table = |fields: Vec<String>| format!("{{{}}}", fields.join(","));
    match value {
        Value::Null => "nil".into(),
        Value::String(text) => format!("[==[{text}]==]"),
        Value::Array(items) => table(items.iter().map(lua).collect()),
        Value::Object(fields) => {
            table(fields.iter().map(|(key, field)| format!("[{key:?}]={}", lua(field))).collect())
        }
        plain => plain.to_string(),
    }
}

#[test]
fn only_mudlet_is_offered_the_package_and_at_the_public_address() {
    let server = Server::with_config("public_url = \"https://library.example/deep\"");
    assert!(guest_using(&server, "TinTin++").package("Client.GUI").is_null());
    assert_eq!(
        guest_using(&server, "Mudlet").package("Client.GUI")["url"],
        "https://library.example/deep/endpaper.xml"
    );
}

#[test]
fn the_package_draws_the_map_the_gauges_and_the_inventory() {
    let server = Server::start();
    let mut player = guest_using(&server, "Mudlet");
    let url = player.package("Client.GUI")["url"].as_str().unwrap();
    let (status, xml) =
        server.get("web", url.strip_prefix(&format!("http://{}", server.address("web"))).unwrap());
    let escaped = xml.split_once("<script>").unwrap().1.split_once("</script>").unwrap().0;
    assert!(status == 200 && !escaped.contains('<'));
    let script = escaped.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&");

    // Mudlet installs the package after the first room has come, and runs it again on every save.
    let mut session =
        format!("{}\nlocal function package()\n{script}\nend\n", include_str!("mudlet_stand_in.lua"));
    let mut visited = BTreeSet::new();
    for step in 0..60 {
        for (name, json) in &player.last.packages {
            let data: Value = serde_json::from_str(json).unwrap();
            session += &format!("receive({name:?}, {})\n", lua(&data));
            // One step can show two rooms, if something moves the player on.
            visited.extend((name == "Room.Info").then(|| data["address"].to_string()));
        }
        session += if step % 30 == 0 { "package()\n" } else { "" };
        let exits: Vec<_> = player.exits().into_iter().filter(|word| word != "void").collect();
        player.ask(if step == 59 { "note here" } else { &exits[step * step / 3 % exits.len()] });
    }
    session += "report()\nraise('sysUninstallPackage', 'endpaper')\nreport()\n";
    fs::write(server.folder().join("session.lua"), session).unwrap();

    let Some(mut lua) = installed(&["lua5.1", "luajit"], server.folder()) else { return };
    let report = outcome(lua.arg("session.lua").output().unwrap()).unwrap();
    assert!(visited.len() > 10);
    assert_says(&report, &format!("rooms {}, linked true", visited.len()));
    assert_says(&report, &format!("double-click sends go {};", player.address()));
    for need in ["hunger", "thirst", "sleepiness"] {
        assert_says(
            &report,
            &format!("gauge endpaper.{need} {} of 100", player.package("Char.Vitals")[need]),
        );
    }
    assert_says(&report, "Keys: none Money: $0.");
    assert_says(&report, "handlers 4, border 340");
    assert_says(&report, "handlers 0, border 0");
}
