//! End Pages: the scenes in which a walk ends, by cause and by place.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::{Address, Kind, Place, RoomKind, content};

/// Why a walk ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// They starved.
    Hunger,
    /// They went too long without a drink.
    Thirst,
    /// They slept on the floor, and woke elsewhere.
    Sleep,
    /// The dark of the Void swallowed them.
    Dark,
    /// They grew weak with hunger in the Void.
    Weakness,
    /// A thing in the shadows caught them.
    Caught,
}

impl Cause {
    /// All six.
    pub const ALL: [Self; 6] =
        [Self::Hunger, Self::Thirst, Self::Sleep, Self::Dark, Self::Weakness, Self::Caught];

    /// Its name in content files.
    pub fn name(self) -> &'static str {
        ["hunger", "thirst", "sleep", "dark", "weakness", "caught"][self as usize]
    }
}

/// The sorts of place that End Pages tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Setting {
    /// Any place with no page of its own.
    Anywhere,
    Corridor,
    /// A section's rooms, but for Lounges.
    Rooms,
    Lounge,
    Stair,
    Vents,
    Bathroom,
    /// The Void, within [`FAR`](Self::FAR) steps of the wall.
    Void,
    /// The rest of the Void.
    Far,
    Thirteenth,
    Below,
}

impl Setting {
    /// The distance from the wall at which the far Void begins.
    pub const FAR: u16 = 20;

    /// The setting of a place.
    pub fn of(place: &Place) -> Self {
        match (&place.kind, place.address) {
            (_, Address::Void(spot)) if spot.distance >= Self::FAR => Self::Far,
            (Kind::Void { .. }, _) => Self::Void,
            (Kind::Heart | Kind::Annex, _) => Self::Anywhere,
            (_, address) if address.is_below() => Self::Below,
            (Kind::Bathroom, _) => Self::Bathroom,
            (Kind::Vent, _) => Self::Vents,
            (Kind::ZSpiral | Kind::Spiral { .. } | Kind::Stairwell(_), _) => Self::Stair,
            (Kind::Room { kind: RoomKind::Lounge, .. }, _) => Self::Lounge,
            (_, address) if address.is_on_thirteen() => Self::Thirteenth,
            (Kind::Room { .. }, _) => Self::Rooms,
            (Kind::Corridor(_), _) => Self::Corridor,
            _ => Self::Anywhere,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    id: String,
    setting: Setting,
    title: String,
    text: String,
    note: String,
}

static PAGES: LazyLock<Vec<(Cause, Written)>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        page: Vec<Written>,
    }
    let read = |cause: Cause| -> File {
        match cause {
            Cause::Hunger => content::load!("things/end-pages/hunger.toml"),
            Cause::Thirst => content::load!("things/end-pages/thirst.toml"),
            Cause::Sleep => content::load!("things/end-pages/sleep.toml"),
            Cause::Dark => content::load!("things/end-pages/dark.toml"),
            Cause::Weakness => content::load!("things/end-pages/weakness.toml"),
            Cause::Caught => content::load!("things/end-pages/caught.toml"),
        }
    };
    Cause::ALL
        .into_iter()
        .flat_map(|cause| read(cause).page.into_iter().map(move |page| (cause, page)))
        .collect()
});

/// One End Page, as written in `content/things/end-pages/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EndPage(pub(super) usize);

impl EndPage {
    /// Every one.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..PAGES.len()).map(Self)
    }

    /// The page for a walk that ends of `cause` in `setting`.
    pub fn of(cause: Cause, setting: Setting) -> Self {
        let wider = if setting == Setting::Far { Setting::Void } else { setting };
        let written_for =
            |setting| Self::all().find(|page| page.cause() == cause && page.written().setting == setting);
        [setting, wider, Setting::Anywhere]
            .into_iter()
            .find_map(written_for)
            .expect("every cause has a page for anywhere")
    }

    fn written(self) -> &'static Written {
        &PAGES[self.0].1
    }

    /// What it is the end by.
    pub fn cause(self) -> Cause {
        PAGES[self.0].0
    }

    /// Its name in saves.
    pub fn id(self) -> &'static str {
        &self.written().id
    }

    /// Its heading.
    pub fn title(self) -> &'static str {
        &self.written().title
    }

    /// The scene, with empty lines between paragraphs and `*stars*` round italics.
    pub fn text(self) -> &'static str {
        &self.written().text
    }

    /// The opening of its footnote.
    pub fn note(self) -> &'static str {
        &self.written().note
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_are_over_two_dozen_pages_each_written_in_full_and_each_reachable() {
        assert!(PAGES.len() >= 24);
        for page in EndPage::all() {
            let at = format!("content/things/end-pages/{}.toml: {}", page.cause().name(), page.id());
            let words = page.text().split_whitespace().count();
            assert!((110..=220).contains(&words), "{at} has {words} words");
            assert!(page.text().is_ascii() && page.note().ends_with('.'), "{at}");
            assert_eq!(EndPage::of(page.cause(), page.written().setting), page, "{at} is hidden by another");
            let twins =
                EndPage::all().filter(|other| other.id() == page.id() || other.title() == page.title());
            assert_eq!(twins.count(), 1, "{at} shares its id or title");
        }
    }

    #[test]
    fn a_place_with_no_page_of_its_own_takes_the_nearest() {
        assert_eq!(EndPage::of(Cause::Thirst, Setting::Far).id(), "thirst-void");
        assert_eq!(EndPage::of(Cause::Dark, Setting::Far).id(), "dark-far");
        for cause in Cause::ALL {
            assert_eq!(EndPage::of(cause, Setting::Anywhere).cause(), cause);
        }
    }
}
