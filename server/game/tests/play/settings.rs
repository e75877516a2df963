//! `set`.

use endpaper_protocol::window::{Charset, Colours, Overrides};

use crate::reader::Reader;

#[test]
fn every_setting_is_saved_and_can_be_given_back_to_the_client() {
    let mut reader = Reader::new("settings");
    reader.expect("set", "1000 (auto)");
    reader.expect("Set Color to 256.", "Colour is now 256.");
    reader.expect("set charset = Latin-1", "Charset is now latin-1.");
    reader.expect("width 60; set height 10; set screen reader on; pager on", "Pager is now on.");
    reader.reconnect();
    let chosen = Overrides {
        columns: Some(60),
        rows: Some(10),
        charset: Some(Charset::Latin1),
        colours: Some(Colours::Palette),
        spoken: Some(true),
    };
    assert_eq!((reader.player.overrides(), reader.player.paged()), (chosen, true));

    reader.expect("set width auto", "Width is now 1000 (auto).");
    assert_eq!(reader.player.overrides(), Overrides { columns: None, ..chosen });
    reader.ask("set defaults");
    reader.reconnect();
    assert_eq!((reader.player.overrides(), reader.player.paged()), (Overrides::default(), false));
}

#[test]
fn the_greetings_words_choose_a_screen_reader_in_play_too() {
    let mut reader = Reader::new("settings");
    reader.expect("screen reader", "Screen reader is now on.");
    reader.expect("screen reader off", "Screen reader is now off.");
}

#[test]
fn a_wrong_setting_names_the_choices_and_changes_nothing() {
    let mut reader = Reader::new("settings");
    for (line, reply) in [
        ("set width 19", "Width cannot be \"19\". The choices are 20 to 250, or auto."),
        ("set width 251", "20 to 250"),
        ("set height 99999999999", "5 to 250"),
        ("set colour mauve", "true, 256, 16, none or auto"),
        ("set widht 60", "Did you mean 'set width'?"),
        ("set table", "no setting called \"table\""),
        ("set screenreader", "Screenreader is off (auto)."),
        ("set pager", "Pager is off. The choices are on or off."),
    ] {
        reader.expect(line, reply);
        assert_eq!(
            (reader.player.overrides(), reader.player.paged()),
            (Overrides::default(), false),
            "{line}"
        );
    }
}
