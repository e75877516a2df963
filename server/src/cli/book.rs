//! `endpaper book`: one page of a book, or all of it.

use std::io::{self, BufWriter, IsTerminal, Write};

use endpaper_game::{printed_page, printed_title};
use endpaper_protocol::render;
use endpaper_protocol::text::Block;
use endpaper_protocol::window::{Charset, Colours, Window};
use endpaper_world::books::{Book, Spelling};
use endpaper_world::{CallNumber, World};
use serde_json::{Value, json};

use super::Finished;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  endpaper inspect --seed lantern H1:C1B2:2:b3           lists a room's call numbers
  endpaper book --seed lantern H1:C1B2:2:b3/2.10 --page 40
  endpaper book --seed lantern H1:C1B2:2:b3/2.10 --colours true | less -R
  endpaper book --seed lantern H1:C1B2:2:b3/2.10 --json")]
pub struct Args {
    /// The Library's seed
    #[arg(long, value_name = "TEXT", value_parser = super::seed)]
    seed: String,
    /// A call number, such as G4:B2:7:c2/4.17
    call: String,
    /// Print this page alone
    #[arg(long, value_name = "N")]
    page: Option<u64>,
    /// Print JSON, with `title`, `language`, `pages` and, with --page, `text`
    #[arg(long)]
    json: bool,
    /// The width of the window, in cells
    #[arg(long, value_name = "N", default_value_t = 80, value_parser = clap::value_parser!(u16).range(20..=1000))]
    width: u16,
    /// The colours to use [default: 256 on a terminal, or true where COLORTERM says so; otherwise none]
    #[arg(long, alias = "colors", value_parser = ["none", "16", "256", "true"])]
    colours: Option<String>,
    /// Spell everything in ASCII
    #[arg(long)]
    ascii: bool,
    /// Print what a screen reader would be given
    #[arg(long)]
    spoken: bool,
}

impl Args {
    pub fn run(self) -> Finished {
        let (world, window) = (World::new(&self.seed), self.window());
        let book = world.book(&self.call.parse::<CallNumber>()?)?;
        let text = |number: u64| {
            let blocks =
                u16::try_from(number).ok().and_then(|number| printed_page(&world, &book, number, &window));
            let blocks =
                blocks.ok_or_else(|| format!("{} has {} pages, numbered from 1", book.call, book.pages))?;
            Ok::<_, String>(render::to_string(&[Block::Page(blocks)], &window))
        };
        let mut out = BufWriter::new(io::stdout().lock());
        if self.json {
            let mut facts = facts(&world, &book, &window);
            if let Some(page) = self.page {
                (facts["page"], facts["text"]) = (page.into(), text(page)?.into());
            }
            writeln!(out, "{facts}")?;
        } else {
            for page in self.page.map_or(1..=book.pages.into(), |page| page..=page) {
                out.write_all(text(page)?.as_bytes())?;
            }
        }
        Ok(out.flush()?)
    }

    fn window(&self) -> Window {
        let is_set = |name| std::env::var(name).is_ok_and(|value| !value.is_empty());
        let colours = match self.colours.as_deref() {
            Some("16") => Colours::Sixteen,
            Some("256") => Colours::Palette,
            Some("true") => Colours::True,
            Some(_) => Colours::None,
            None if self.json || !io::stdout().is_terminal() || is_set("NO_COLOR") => Colours::None,
            None if is_set("COLORTERM") => Colours::True,
            None => Colours::Palette,
        };
        let charset = if self.ascii { Charset::Ascii } else { Charset::Utf8 };
        Window { columns: self.width, charset, colours, spoken: self.spoken, ..Window::default() }
    }
}

fn facts(world: &World, book: &Book, window: &Window) -> Value {
    let (title, author) = printed_title(world, book, window);
    let (language, script) = match book.scroll {
        Some(_) => ("English".to_owned(), "Latin"),
        None => (book.language.name(Spelling::Ascii), book.language.script()),
    };
    json!({
        "call": book.call,
        "title": title,
        "author": author,
        "language": language,
        "script": script,
        "kind": format!("{:?}", book.genre).to_lowercase(),
        "binding": format!("{} {}", book.binding.colour, book.binding.material),
        "pages": book.pages,
        "chapters": book.chapters().map(|chapter| *chapter.pages.start()).collect::<Vec<_>>(),
        "english": book.inserts.iter().map(|insert| insert.page).collect::<Vec<_>>(),
        "goes_wrong": book.wrong().map(|wrong| format!("{wrong:?}").to_lowercase()),
    })
}
