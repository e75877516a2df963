//! The structure of a Library is a save format, so it is pinned.

use endpaper_world::World;
use endpaper_world::catalogue::Catalogue;

const ADVICE: &str = "Saves hold addresses, and this change moves what they name. If that is meant, raise the \
    generator version and run: INSTA_UPDATE=always cargo test -p endpaper-world catalogue";

#[test]
fn the_structure_has_not_moved() {
    for seed in ["1", "lantern", "the long room"] {
        let catalogue = Catalogue(&World::new(seed)).to_string();
        insta::with_settings!({ description => ADVICE, omit_expression => true }, {
            insta::assert_snapshot!(seed.replace(' ', "_"), catalogue);
        });
    }
}
