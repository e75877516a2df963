//! Blocks, as terminals of every kind show them.

use endpaper_protocol::render::{self, SIXTEEN, cells, to_string};
use endpaper_protocol::text::{Align, Block, Cell, Line, Paragraph, Picture, Rgb, Role, Span, Table};
use endpaper_protocol::window::{Charset, Colours, Window};

pub fn plain(columns: u16) -> Window {
    Window { columns, colours: Colours::None, ..Window::default() }
}

pub fn prose(text: &str) -> Block {
    Span::plain(text.to_owned()).into()
}

fn line(text: &'static str) -> Line {
    vec![Span::plain(text)]
}

#[track_caller]
fn assert_shows(blocks: &[Block], window: Window, lines: &[&str]) {
    assert_eq!(to_string(blocks, &window), lines.join("\n") + "\n");
}

fn heading(title: &str) -> Block {
    Block::Heading { title: title.into(), address: "G4:B2:7:c2".into() }
}

fn prices() -> Block {
    Block::Table(Table {
        columns: vec![Align::Left, Align::Left, Align::Right],
        head: ["Item", "Shelf", "Price"].map(line).into(),
        rows: vec![
            ["salted almonds", "behind the cracked glass", "$1.25"].map(line).into(),
            ["tea", "", "$0.60"].map(line).into(),
        ],
        foot: ["Total", "", "$1.85"].map(line).into(),
    })
}

fn plate(cells: Vec<Cell>) -> Block {
    Block::Picture(Picture { width: cells.len() as u16, cells, centred: false, spoken: "A plate.".into() })
}

#[test]
fn prose_fills_each_line_and_breaks_at_spaces() {
    let text = prose("The fan turns at the speed of breathing.\n  Someone has moved the desks.");
    assert_shows(
        &[text],
        plain(20),
        &["The fan turns at the", "speed of breathing.", "  Someone has moved", "the desks."],
    );
}

#[test]
fn a_word_made_of_several_spans_moves_down_whole() {
    let spans = vec![Span::plain("Exits: northeast, "), Span::new(Role::Exit, "up"), Span::plain(", down")];
    let window = Window { colours: Colours::Sixteen, ..plain(20) };
    assert_shows(&[Block::line(spans)], window, &["Exits: northeast,", "\x1b[32mup\x1b[0m, down"]);
}

#[test]
fn an_exit_of_two_words_stays_on_one_line() {
    let spans = vec![Span::plain("Exits: up, "), Span::new(Role::Exit, "bathroom 2"), Span::plain(", out")];
    assert_shows(&[Block::line(spans)], plain(20), &["Exits: up,", "bathroom 2, out"]);
}

#[test]
fn coloured_combining_and_wide_text_wraps_by_visible_cells() {
    let window = Window { colours: Colours::Sixteen, ..plain(20) };
    let exit = Span::new(Role::Exit, "twenty cells of exit and more");
    assert_shows(&[exit.into()], window, &["\x1b[32mtwenty cells of exit\x1b[0m", "\x1b[32mand more\x1b[0m"]);
    let accented = "e\u{301}";
    assert_shows(&[prose(&accented.repeat(21))], window, &[&accented.repeat(20), accented]);
    let at_the_margin = "a".repeat(19) + accented;
    assert_shows(&[prose(&format!("{at_the_margin}b"))], window, &[&at_the_margin, "b"]);
    assert_shows(
        &[prose(&format!("a{}", "書".repeat(11)))],
        window,
        &[&format!("a{}", "書".repeat(9)), "書書"],
    );
    assert_shows(&[prose(&format!("{}。", "書".repeat(10)))], window, &[&"書".repeat(9), "書。"]);
}

#[test]
fn without_colour_a_command_among_other_words_is_quoted() {
    let help = Span::new(Role::Command, "help");
    let advice = [Block::line(vec![Span::plain("Try "), help.clone(), Span::plain(".")])];
    assert_shows(&advice, plain(80), &["Try 'help'."]);
    assert_shows(&advice, Window { spoken: true, ..Window::default() }, &["Try 'help'."]);
    assert_shows(&advice, Window::default(), &["Try \x1b[36mhelp\x1b[0m."]);
    assert_shows(&[Block::line(vec![help.clone(), Span::plain(", "), help])], plain(80), &["help, help"]);
}

#[test]
fn an_address_sits_at_the_right_and_is_never_split() {
    assert_shows(&[heading("Stacks")], plain(20), &["Stacks    G4:B2:7:c2"]);
    assert_shows(&[heading("Welcome Room")], plain(20), &["Welcome Room", "          G4:B2:7:c2"]);
}

#[test]
fn a_page_has_edges_margins_and_leaders() {
    let title = Paragraph { spans: line("CONTENTS"), align: Align::Centre, ..Paragraph::default() };
    let entry = Block::Spread {
        left: line("Of the keeping of damp and its remedies"),
        right: line("17"),
        leader: true,
    };
    assert_shows(
        &[Block::Page(vec![Block::Paragraph(title), Block::Gap, entry])],
        Window { charset: Charset::Ascii, ..plain(32) },
        &[
            ".------------------------------.",
            "            CONTENTS",
            "",
            " Of the keeping of damp and",
            " its remedies .............. 17",
            "'------------------------------'",
        ],
    );
    assert_eq!([20, 40, 80, 200].map(|columns| plain(columns).page_columns()), [20, 38, 72, 72]);
}

#[test]
fn a_table_wraps_its_widest_column_and_then_becomes_records() {
    let ascii = |columns| Window { charset: Charset::Ascii, ..plain(columns) };
    let rule = "-".repeat(40);
    assert_shows(
        &[prices()],
        ascii(40),
        &[
            "Item            Shelf              Price",
            &rule,
            "salted almonds  behind the         $1.25",
            "                cracked glass",
            "tea                                $0.60",
            &rule,
            "Total                              $1.85",
        ],
    );
    let narrow = to_string(&[prices()], &ascii(20));
    assert!(narrow.ends_with("tea, Price: $0.60\nTotal, Price: $1.85\n"), "{narrow}");
}

#[test]
fn a_screen_reader_gets_words_and_no_glyph_noise() {
    let either = Block::Either { seen: vec![prose("s h a d o w")], spoken: vec![prose("A shadow.")] };
    let page = Block::Page(vec![Block::Rule, plate(vec![Cell::new('█', b'#')]), Block::Gap, either]);
    assert_shows(
        &[heading("Stacks"), page, prices()],
        Window { spoken: true, ..Window::default() },
        &[
            "Stacks, G4:B2:7:c2",
            "A plate.",
            "A shadow.",
            "salted almonds, Shelf: behind the cracked glass, Price: $1.25",
            "tea, Price: $0.60",
            "Total, Price: $1.85",
        ],
    );
}

#[test]
fn each_charset_gets_the_nearest_letters_it_has() {
    for (charset, shown) in [
        (Charset::Utf8, "“Über” кот… 25¢"),
        (Charset::Latin1, "\"Über\" kot... 25¢"),
        (Charset::Ascii, "\"Uber\" kot... 25c"),
    ] {
        assert_shows(&[prose("“Über” кот… 25¢")], Window { charset, ..plain(80) }, &[shown]);
    }
}

#[test]
fn control_codes_are_inert() {
    let note = [prose("a\x1b[2Jb\x07\u{9b}c\r\td\u{202e}e")];
    assert_shows(&note, plain(80), &["a\u{fffd}[2Jb\u{fffd}\u{fffd}c de"]);
    assert_shows(&note, Window { charset: Charset::Latin1, ..plain(80) }, &["a?[2Jb??c de"]);
    assert_shows(&[plate(vec![Cell::new('\x1b', 0x1b), Cell::new('書', b'x')])], plain(80), &["?x"]);
}

#[test]
fn a_picture_comes_down_to_each_depth() {
    let pixel =
        Cell {
            mono: '▒', ink: Some(Rgb(255, 0, 0)), ground: Some(Rgb(0, 0, 95)), ..Cell::new('▀', b'#')
        };
    let picture = [plate(vec![pixel, pixel, Cell::new(' ', b' '), Cell::new('│', b'|')])];
    for (colours, shown) in [
        (Colours::True, "\x1b[38;2;255;0;0m\x1b[48;2;0;0;95m▀▀\x1b[0m │"),
        (Colours::Palette, "\x1b[38;5;196m\x1b[48;5;17m▀▀\x1b[0m │"),
        (Colours::Sixteen, "\x1b[91m\x1b[44m▀▀\x1b[0m │"),
        (Colours::None, "▒▒ │"),
    ] {
        assert_shows(&picture, Window { colours, ..Window::default() }, &[shown]);
    }
    assert_shows(&picture, Window { charset: Charset::Ascii, ..plain(80) }, &["## |"]);
    for (colour, code) in SIXTEEN.into_iter().zip((30..38).chain(90..98)) {
        let block = plate(vec![Cell { ink: Some(colour), ..Cell::new('█', b'#') }]);
        assert_shows(&[block], Window::default(), &[&format!("\x1b[{code}m█\x1b[0m")]);
    }
}

/// The relative luminance, as WCAG defines it, of the ink that `shown` sets.
fn luminance(shown: &str) -> f64 {
    let (_, ink) = shown.split_once("38;").expect("an ink");
    let numbers: Vec<u32> = ink.split('m').next().unwrap().split(';').map(|n| n.parse().unwrap()).collect();
    let channels = match numbers[..] {
        [2, red, green, blue] => [red, green, blue],
        [5, grey @ 232..=255] => [8 + 10 * (grey - 232); 3],
        [5, cube] => [36, 6, 1].map(|place| [0, 95, 135, 175, 215, 255][((cube - 16) / place % 6) as usize]),
        _ => panic!("{shown:?}"),
    };
    let [red, green, blue] = channels.map(|channel| ((f64::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4));
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

#[test]
fn coloured_text_can_be_read_on_black_and_on_white() {
    use Role::{Address, Command, Exit, Faint, Presence, Swelling, Thing, Warning, Written};
    let contrast = |span: Span, colours| {
        let light = luminance(&to_string(&[span.into()], &Window { colours, ..Window::default() })) + 0.05;
        (light / 0.05).min(1.05 / light)
    };
    for role in [Address, Exit, Thing, Command, Faint, Written, Warning, Presence, Swelling(3)] {
        for colours in [Colours::Palette, Colours::True] {
            assert!(contrast(Span::new(role, "word"), colours) >= 3.5, "{role:?} in {colours:?}");
        }
    }
    for colour in SIXTEEN {
        assert!(
            contrast(Span { colour: Some(colour), ..Span::plain("word") }, Colours::True) >= 3.0,
            "{colour:?}"
        );
    }
}

#[test]
fn a_prompt_keeps_its_space_and_its_line() {
    let mut out = Vec::new();
    render::write_prompt(&line("Hungry and very thirsty > "), &plain(20), b"\r\n", &mut out);
    assert_eq!(out, b"Hungry and very\r\nthirsty > ");
    assert_eq!(cells("a書e\u{301}"), 4);
}
