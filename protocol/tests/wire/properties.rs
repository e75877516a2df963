//! What must hold for every input.

use endpaper_protocol::gmcp::Package;
use endpaper_protocol::render::{cells, to_string};
use endpaper_protocol::telnet::{Heard, Profile, without_styles};
use endpaper_protocol::text::{Align, Block, Cell, Line, Paragraph, Picture, Rgb, Role, Span, Table};
use endpaper_protocol::window::{Charset, Colours, Window};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::options::{connected, converse};
use crate::session::{drain, hear, opened};

/// Random bytes seldom make a frame, so these are mostly pieces of real ones.
fn streams() -> impl Strategy<Value = Vec<u8>> {
    let pieces = b"\xff|\xff\xfa|\xff\xf0|\xff\xfb|\xff\xfd|\xff\xfe|\xff\xfa\x1f\0|\xff\xfa\x18\0|\xff\xfa\x2a\x01|\x1f|\x18|\x2a|\x01\
        |\xff\xfd\xc9|\xff\xfa\xc9Core.Ping|MTTS 64|\r|\n|\r\n|\0|\x08|\x1b[|look|\xd1\x8f|\xd1";
    let pieces: Vec<_> = pieces.split(|&byte| byte == b'|').map(<[u8]>::to_vec).collect();
    vec(prop_oneof![4 => select(pieces), 1 => vec(any::<u8>(), 1..4)], 0..60)
        .prop_map(|pieces| pieces.concat())
}

fn windows() -> impl Strategy<Value = Window> {
    let charsets = select(vec![Charset::Ascii, Charset::Latin1, Charset::Utf8]);
    let depths = select(vec![Colours::None, Colours::Sixteen, Colours::Palette, Colours::True]);
    (20..90_u16, charsets, depths, prop::bool::weighted(0.2)).prop_map(
        |(columns, charset, colours, spoken)| Window {
            columns,
            charset,
            colours,
            spoken,
            ..Window::default()
        },
    )
}

fn lines(text: impl Strategy<Value = String>) -> impl Strategy<Value = Line> {
    let roles = select(vec![Role::Plain, Role::Exit, Role::Swelling(4)]);
    let span = (text, roles, any::<Option<[u8; 3]>>());
    vec(
        span.prop_map(|(text, role, ink)| Span {
            colour: ink.map(|[r, g, b]| Rgb(r, g, b)),
            ..Span::new(role, text)
        }),
        0..4,
    )
}

fn readable() -> impl Strategy<Value = String> {
    let pieces = [
        "a",
        "shelf",
        " ",
        " ",
        "  ",
        "\n",
        "é",
        "e\u{301}",
        "書",
        "書庫。",
        "\u{200b}",
        "я",
        "G4:B2:7:c2",
        "📚",
    ];
    vec(select(pieces.to_vec()), 0..16).prop_map(|pieces| pieces.concat())
}

fn anything() -> impl Strategy<Value = String> {
    prop_oneof![readable(), vec(any::<char>(), 0..20).prop_map(String::from_iter)]
}

fn aligns() -> impl Strategy<Value = Align> {
    select(vec![Align::Left, Align::Centre, Align::Right])
}

fn paragraphs(text: impl Strategy<Value = String>) -> impl Strategy<Value = Block> {
    (lines(text), aligns(), any::<(u8, u8, Option<u8>)>()).prop_map(
        |(spans, align, (first_indent, indent, measure))| {
            Block::Paragraph(Paragraph { spans, align, first_indent, indent, measure })
        },
    )
}

fn tables(text: fn() -> BoxedStrategy<String>) -> impl Strategy<Value = Table> {
    let row = move || vec(lines(text()), 0..4);
    (vec(aligns(), 0..4), row(), vec(row(), 0..3), row()).prop_map(|(columns, head, rows, foot)| Table {
        columns,
        head,
        rows,
        foot,
    })
}

fn blocks() -> impl Strategy<Value = Block> {
    let cell = any::<(char, u8, Option<u8>)>().prop_map(|(glyph, ascii, grey)| Cell {
        ground: grey.map(|grey| Rgb(grey, grey, grey)),
        ..Cell::new(glyph, ascii)
    });
    let leaf = prop_oneof![
        paragraphs(anything()),
        Just(Block::Rule),
        (anything(), anything()).prop_map(|(title, address)| Block::Heading { title, address }),
        (lines(anything()), lines(anything()), any::<bool>())
            .prop_map(|(left, right, leader)| Block::Spread { left, right, leader }),
        tables(|| anything().boxed()).prop_map(Block::Table),
        (0..100_u16, vec(cell, 0..120), any::<bool>(), anything()).prop_map(
            |(width, cells, centred, spoken)| Block::Picture(Picture { width, cells, centred, spoken })
        ),
    ];
    leaf.prop_recursive(2, 6, 3, |inner| vec(inner, 0..3).prop_map(Block::Page))
}

fn ink(text: &str) -> String {
    text.replace([' ', '\n'], "")
}

fn words(spans: &[Span]) -> String {
    spans.iter().map(|span| &*span.text).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_stream_cut_anywhere_is_as_if_whole(stream in streams(), size in 1..9_usize) {
        let outcome = |size| {
            let mut session = opened();
            let heard: Vec<_> = stream.chunks(size).flat_map(|read| hear(&mut session, read)).collect();
            (heard, session.window(), drain(&mut session))
        };
        prop_assert_eq!(outcome(size), outcome(usize::MAX));
    }

    #[test]
    fn what_the_server_encodes_a_client_decodes(
        shown in vec(blocks(), 1..3), data in anything(), window in windows(), compression: bool, size in 1..400_usize,
    ) {
        // A client cannot tell Latin-1 from every other eight-bit charset, so that has a test of its own.
        let window = Window { charset: if window.charset == Charset::Latin1 { Charset::Utf8 } else { window.charset }, ..window };
        let (mut session, mut client) = connected(Profile { packages: true, compression, ..Profile::default() });
        let package = Package::new("Room.Info", &data);
        session.send_text(&shown, &window);
        session.send_package(&package);
        session.send_prompt(&[Span::plain("> ")], false, &window);
        for read in drain(&mut session).chunks(size) {
            client.feed(read).unwrap();
        }
        let reply = client.next_reply().unwrap();
        prop_assert_eq!(reply.package("Room.Info"), Some(&*package.json));
        prop_assert_eq!((reply.text, &*reply.prompt), (to_string(&shown, &window), "> "));
    }

    #[test]
    fn what_a_client_encodes_the_server_decodes(line in anything(), columns in 20..=120_u16, rows in 1..=u16::MAX) {
        let line = line.replace(|character: char| character.is_ascii_control(), "");
        let (mut session, mut client) = connected(Profile { size: Some((columns, rows)), ..Profile::default() });
        client.send_line(&line);
        prop_assert_eq!(converse(&mut session, &mut client), [Heard::Line(line)]);
        prop_assert_eq!((session.window().columns, session.window().rows), (columns, rows));
    }

    #[test]
    fn no_line_passes_the_margin_or_leaves_the_charset(block in blocks(), window in windows()) {
        let highest = match window.charset {
            Charset::Ascii => '~',
            Charset::Latin1 => 'ÿ',
            Charset::Utf8 => char::MAX,
        };
        let shown = to_string(&[block], &window);
        prop_assert!(window.colours != Colours::None || !shown.contains('\x1b'));
        for line in without_styles(&shown).split('\n') {
            prop_assert!(cells(line) <= window.columns.into(), "{line:?}");
            prop_assert!(line.chars().all(|character| !character.is_control() && character <= highest), "{line:?}");
        }
    }

    #[test]
    fn wrapping_loses_no_character(block in paragraphs(readable()), window in windows()) {
        let Block::Paragraph(paragraph) = &block else { unreachable!() };
        let shown = to_string(std::slice::from_ref(&block), &Window { charset: Charset::Utf8, ..window });
        prop_assert_eq!(ink(&without_styles(&shown)), ink(&words(&paragraph.spans)));
    }

    #[test]
    fn a_table_loses_no_letter_of_its_body(table in tables(|| readable().boxed()), columns in 20..200_u16) {
        let letters = |text: String| {
            let mut letters: Vec<char> = text.chars().filter(|character| character.is_alphanumeric()).collect();
            letters.sort_unstable();
            letters
        };
        let body = table.rows.iter().flatten().chain(&table.foot).map(|cell| words(cell)).collect();
        let table = Block::Table(Table { head: Vec::new(), ..table });
        prop_assert_eq!(letters(to_string(&[table], &crate::rendering::plain(columns))), letters(body));
    }
}
