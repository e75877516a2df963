//! What the server says for itself, from `content/desk.toml`.

use std::sync::LazyLock;

use endpaper_protocol::text::{Block, Line, Paragraph, Role, Span};
use serde::Deserialize;

/// One message, with markup and slots.
#[derive(Deserialize)]
pub struct Phrase(String);

impl Phrase {
    pub fn with(&self, slots: &[(&str, &str)]) -> Line {
        endpaper_game::marked_up(&self.0, slots).expect("the desk's markup is tested")
    }

    pub fn line(&self) -> Line {
        self.with(&[])
    }
}

macro_rules! phrases {
    ($($name:ident)*) => {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct Words {
            choices: Vec<[Phrase; 2]>,
            $(pub $name: Phrase,)*
        }

        #[test]
        fn every_phrase_is_there_and_well_marked_up() {
            let slots = ["name", "word", "verb", "least", "most", "wait", "rate", "text"].map(|slot| (slot, "x"));
            for phrase in WORDS.choices.iter().flatten().chain([$(&WORDS.$name),*]) {
                assert!(phrase.0.is_ascii() && !phrase.with(&slots).is_empty(), "{}", phrase.0);
            }
        }
    };
}

phrases! {
    title greeting content_note in_the_clear prompt not_understood did_you_mean spoken too_long
    as_guest as_remembered_guest as_new as_known needs_name bad_name bad_password name_taken wrong_login
    stale_token ask_password ask_new_password ask_old_password never_mind
    registered already_registered guest_inside named_inside guest_has_no_password wrong_password
    password_changed deleting deleting_guest
    too_many_failures too_many_accounts too_many_guests too_fast not_saved announcement
    left logged_out deleted taken_over shutdown idle kicked banned full crowded fault damaged
}

pub static WORDS: LazyLock<Words> = LazyLock::new(|| {
    toml::from_str(include_str!("../../content/desk.toml")).expect("the desk's words are tested")
});

/// `line`, with its ordinary words in `role`.
pub fn in_role(role: Role, mut line: Line) -> Block {
    line.iter_mut().filter(|span| span.role == Role::Plain).for_each(|span| span.role = role);
    Block::line(line)
}

/// The first thing that anyone sees.
pub fn greeting(in_the_clear: bool) -> Vec<Block> {
    let mut blocks = vec![
        in_role(Role::Title, WORDS.title.line()),
        Block::Gap,
        Block::line(WORDS.greeting.line()),
        Block::Gap,
    ];
    blocks.extend(WORDS.choices.iter().map(|[command, meaning]| {
        let spans = [command.line(), vec![Span::plain(": ")], meaning.line()].concat();
        Block::Paragraph(Paragraph { spans, first_indent: 2, indent: 4, ..Paragraph::default() })
    }));
    blocks.extend([Block::Gap, in_role(Role::Faint, WORDS.content_note.line())]);
    blocks.extend(in_the_clear.then(|| in_role(Role::Warning, WORDS.in_the_clear.line())));
    blocks
}
