//! The websocket's messages.

use endpaper_protocol::gmcp::Package;
use endpaper_protocol::text::{Align, Block, Cell, Paragraph, Picture, Rgb, Role, Span, Table};
use endpaper_protocol::web::{self, Request};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::rendering::prose;

fn read(frame: &str) -> Value {
    serde_json::from_str(frame).unwrap()
}

fn shown(blocks: &[Block], spoken: bool) -> Value {
    read(&web::output(blocks, spoken))["blocks"].take()
}

fn plate() -> Picture {
    let red = Cell { ink: Some(Rgb(160, 0, 15)), ..Cell::new('█', b'#') };
    let cells = vec![red, red, Cell::new('·', b'.'), Cell { ground: Some(Rgb(0, 0, 0)), ..red }];
    Picture { width: 2, cells, centred: true, spoken: "A red square.".into() }
}

#[test]
fn a_place_keeps_its_roles_and_commands() {
    let heading = Block::Heading { title: "Stacks".into(), address: "G4:B2:7:c2".into() };
    let exits = Block::line(vec![Span::plain("Exits: "), Span::new(Role::Exit, "north").sending("go north")]);
    let expected = json!({"type": "output", "blocks": [
        {"kind": "heading", "title": {"text": "Stacks"}, "address": {"text": "G4:B2:7:c2"}},
        {"kind": "gap"},
        {"kind": "paragraph", "spans": [{"text": "Exits: "}, {"text": "north", "role": "exit", "command": "go north"}]},
    ]});
    assert_eq!(read(&web::output(&[heading, Block::Gap, exits], false)), expected);
}

#[test]
fn a_page_keeps_its_layout() {
    let line = |text| vec![Span::plain(text)];
    let verse =
        Paragraph { spans: line("tal"), align: Align::Centre, first_indent: 2, indent: 4, measure: Some(30) };
    let table = Table {
        columns: vec![Align::Right],
        head: vec![],
        rows: vec![vec![line("7")]],
        foot: vec![line("7")],
    };
    let spread = Block::Spread { left: line("Orun"), right: line("41"), leader: true };
    let page = Block::Page(vec![spread, Block::Rule, Block::Paragraph(verse), Block::Table(table)]);
    let expected = json!([{"kind": "page", "blocks": [
        {"kind": "spread", "left": [{"text": "Orun"}], "right": [{"text": "41"}], "leader": true},
        {"kind": "rule"},
        {"kind": "paragraph", "spans": [{"text": "tal"}], "align": "centre", "indent": [2, 4], "measure": 30},
        {"kind": "table", "columns": ["right"], "head": [], "rows": [[[{"text": "7"}]]], "foot": [[{"text": "7"}]]},
    ]}]);
    assert_eq!(shown(&[page], false), expected);
}

#[test]
fn a_picture_is_rows_of_runs_in_true_colour() {
    let expected = json!({"width": 2, "centred": true, "spoken": "A red square.",
        "title": "The square", "legend": [{"symbol": "@", "meaning": "you"}],
        "places": [{"x": 1, "y": 0, "address": "G", "command": "go G"}], "rows": [
        [{"text": "██", "ink": "#a0000f"}],
        [{"text": "·"}, {"text": "█", "ink": "#a0000f", "ground": "#000000"}],
    ]});
    let legend = [web::Symbol { symbol: '@', meaning: "you".into() }];
    let places = [web::Spot { x: 1, y: 0, address: "G".into(), command: "go G".into() }];
    let frame = read(&web::gmcp(&web::map_package(&plate(), "The square", &legend, &places)));
    assert_eq!(frame, json!({"type": "gmcp", "package": "Room.Map", "data": expected}));
    assert_eq!(shown(&[Block::Picture(plate())], false)[0]["rows"], expected["rows"]);
}

#[test]
fn only_one_form_of_a_layout_is_visible_text() {
    let either =
        Block::Either { seen: vec![prose("o o o")], spoken: vec![prose("Three."), Block::Picture(plate())] };
    let said = |text| json!({"kind": "paragraph", "spans": [{"text": text}]});
    let seen = json!([{"kind": "either", "blocks": [said("o o o")], "spoken": "Three.\nA red square."}]);
    let blocks = [either];
    assert_eq!(shown(&blocks, false), seen);
    assert_eq!(shown(&blocks, true), json!([said("Three."), said("A red square.")]));
}

#[test]
fn a_prompt_has_plain_words_and_styled_ones() {
    let spans = [Span::new(Role::Swelling(3), "K2"), Span::plain(" > ")];
    let styled = json!([{"text": "K2", "role": "swelling", "level": 3}, {"text": " > "}]);
    let expected = json!({"type": "prompt", "text": "K2 > ", "secret": true, "spans": styled});
    assert_eq!(read(&web::prompt(&spans, true)), expected);
}

#[test]
fn a_package_without_data_is_still_json() {
    let frame = read(&web::gmcp(&Package { name: "Core.Ping", json: String::new() }));
    assert_eq!(frame, json!({"type": "gmcp", "package": "Core.Ping", "data": null}));
}

#[test]
fn control_codes_are_made_inert_and_markup_is_left_as_text() {
    let blocks = shown(&[prose("\x1b[2J\u{202e}<b>\"it\"</b>")], false);
    assert_eq!(blocks[0]["spans"][0]["text"], "\u{fffd}[2J<b>\"it\"</b>");
}

#[test]
fn a_malformed_request_is_told_what_is_wrong_briefly() {
    let long = format!(r#"{{"type":"{}"}}"#, "x".repeat(9000));
    for (frame, cause) in [
        ("look", "JSON object"),
        (r#"["input","look"]"#, "JSON object"),
        (r#"{"text":"look"}"#, "missing field `type`"),
        (r#"{"type":"input"}"#, "missing field `text`"),
        (r#"{"type":"input","text":7}"#, "expected a string"),
        (r#"{"type":"input","text":"lo"#, "EOF"),
        (&long, "unknown variant"),
    ] {
        let complaint = Request::parse(frame).err().unwrap().to_string();
        assert!(complaint.contains(cause) && complaint.len() < 300, "{complaint}");
    }
}

#[test]
fn a_window_is_brought_within_bounds() {
    let window = Request::window(0, u16::MAX, true, true);
    assert_eq!((window.columns, window.rows, window.spoken, window.map), (20, 250, true, true));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_line_arrives_as_it_was_typed(text in any::<String>()) {
        let request = Request::Input { text };
        prop_assert!(Request::parse(&request.to_frame()) == Ok(request));
    }

    #[test]
    fn no_text_carries_a_control_code_out(text in "(?s).{0,40}") {
        let blocks = shown(&[prose(&text)], false);
        let sent = blocks[0]["spans"][0]["text"].as_str().unwrap();
        prop_assert!(!sent.contains(|c: char| c.is_control() && c != '\n'));
    }
}
