//! `endpaper annex`: finding and reading among all possible books.

use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use endpaper_game::in_annex_alphabet;
use endpaper_world::World;
use endpaper_world::annex::{
    Company, LENGTH, LINE, Location, PAGE, PAGES, SHELVES, VOLUMES_ON_A_SHELF, Volume,
};

use super::Finished;

/// No location or text is this long, however its lines end or its characters are encoded.
const LONGEST_FILE: u64 = 8 * LENGTH as u64;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  endpaper annex --seed lantern find Len, the milk will have turned
  endpaper annex --seed lantern find --alone --save here.txt Good night
  endpaper annex --seed lantern read --location here.txt              that whole volume
  endpaper annex --seed lantern read --location here.txt --along -1 3.7 --page 12")]
pub struct Args {
    /// The Library's seed, which is required
    #[arg(long, value_name = "TEXT", global = true, value_parser = super::seed)]
    seed: Option<String>,
    /// Write the volume's full location to this file (1.3 MB), which must not exist
    #[arg(long, value_name = "FILE", global = true)]
    save: Option<PathBuf>,
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Find a volume that holds a text, and print the page that it begins on
    Find {
        /// The text. Characters outside printable ASCII are transliterated or named
        #[arg(required_unless_present = "file")]
        text: Vec<String>,
        /// Take the text from a file
        #[arg(long, value_name = "FILE", conflicts_with = "text")]
        file: Option<PathBuf>,
        /// Find it alone on a blank page, and not amid noise
        #[arg(long)]
        alone: bool,
    },
    /// Print a volume, or one page of it
    Read {
        /// A shelf and a volume in the gallery, from 1.1 to 5.19 [default: the location's own]
        volume: Option<String>,
        /// Start from the location in this file [default: volume 1.1 of the gallery behind the Heart]
        #[arg(long, value_name = "FILE")]
        location: Option<PathBuf>,
        /// Walk so many galleries to the right first, or to the left if negative
        #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
        along: i64,
        /// Print this page alone
        #[arg(long, value_name = "N")]
        page: Option<usize>,
    },
}

impl Args {
    pub fn run(self) -> Finished {
        let annex = World::new(&self.seed.ok_or("name the Library with --seed TEXT")?).annex();
        let (location, page, heading) = match self.action {
            Action::Find { text, file, alone } => {
                let text = file.as_deref().map_or(Ok(text.join(" ")), read)?;
                if text.trim().is_empty() {
                    return Err("there is no text to find".into());
                }
                let company = if alone { Company::Alone } else { Company::Noise };
                let found = annex.find(&in_annex_alphabet(&run_together(&text)), company)?;
                let ((shelf, volume), at) = (found.location.place(), found.at.start);
                let (page, line, character) = (at / PAGE + 1, at % PAGE / LINE + 1, at % LINE + 1);
                let heading =
                    format!("Volume {shelf}.{volume}, page {page}, line {line}, character {character}\n\n");
                (found.location, Some(page), heading)
            }
            Action::Read { volume, location, along, page } => {
                let start = match location {
                    Some(path) => {
                        read(&path)?.parse().map_err(|fault| format!("{}: {fault}", path.display()))?
                    }
                    None => Location::first(),
                };
                (shelved(start.along(along), volume.as_deref())?, page, String::new())
            }
        };
        let volume = annex.volume(location.clone());
        let text = pages(&volume, page)?;
        if let Some(path) = self.save {
            let written = std::fs::File::create_new(&path)
                .and_then(|mut file| file.write_all(location.to_string().as_bytes()));
            written.map_err(|fault| format!("cannot write {}: {fault}", path.display()))?;
        }
        let mut out = BufWriter::new(io::stdout().lock());
        out.write_all(heading.as_bytes())?;
        (0..text.len())
            .step_by(LINE)
            .try_for_each(|start| writeln!(out, "{}", &text[start..start + LINE]))?;
        Ok(out.flush()?)
    }
}

fn read(path: &Path) -> Result<String, String> {
    let mut bytes = Vec::new();
    match std::fs::File::open(path).and_then(|file| file.take(LONGEST_FILE).read_to_end(&mut bytes)) {
        Ok(len) if len as u64 == LONGEST_FILE => Err(format!("{} is longer than any volume", path.display())),
        Ok(_) => Some(crate::text_file::decoded(&bytes))
            .filter(|text| !text.contains(char::REPLACEMENT_CHARACTER))
            .ok_or(format!("{} is not UTF-8; save it again with that encoding", path.display())),
        Err(fault) => Err(format!("cannot read {}: {fault}", path.display())),
    }
}

/// A text's lines, parted by spaces. Lines that are all as long as a volume's were printed from one, and need none.
fn run_together(text: &str) -> String {
    let lines = Vec::from_iter(text.trim_end_matches('\n').lines());
    lines.join(if lines.iter().all(|line| line.len() == LINE) { "" } else { " " })
}

fn shelved(location: Location, place: Option<&str>) -> Result<Location, String> {
    let Some(place) = place else { return Ok(location) };
    let numbers =
        place.split_once('.').and_then(|(shelf, volume)| shelf.parse().ok().zip(volume.parse().ok()));
    let refusal = || {
        format!("a gallery's volumes run from 1.1 to {SHELVES}.{VOLUMES_ON_A_SHELF}, and {place} is not one")
    };
    numbers.and_then(|place| location.at(place)).ok_or_else(refusal)
}

fn pages(volume: &Volume, page: Option<usize>) -> Result<&str, String> {
    page.map_or(Some(volume.text()), |page| volume.page(page))
        .ok_or(format!("a volume has {PAGES} pages, numbered from 1"))
}
