//! The things that can be true of how a place looks.

use serde::Deserialize;

/// Declares one kind of fact, with the words that content files know its values by.
macro_rules! facts {
    ($($(#[$doc:meta])* $fact:ident { $($value:ident $word:literal),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
        pub enum $fact {
            $(#[doc = concat!("Written `", $word, "` in content files.")] #[serde(rename = $word)] $value),*
        }

        impl $fact {
            /// Every value, in order.
            pub const ALL: &'static [Self] = &[$(Self::$value),*];
            /// Every value's word, in the same order.
            pub const WORDS: &'static [&'static str] = &[$($word),*];

            /// The word for this value.
            pub fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }
        }
    )*};
}

facts! {
    /// What a building is like throughout. Each of the 25 has its own.
    Character {
        Damp "damp", Sheeted "sheeted", Burnt "burnt", Frost "frost", Hothouse "hothouse",
        Clocks "clocks", School "school", Ward "ward", Hotel "hotel", Ship "ship",
        Sand "sand", Moths "moths", Labelled "labelled", Hush "hush", Post "post",
        Party "party", Mourning "mourning", Railway "railway", Bees "bees", Propped "propped",
        Giant "giant", Home "home", Stage "stage", Exchange "exchange", Roost "roost",
    }

    /// A room's plan.
    Shape {
        Hexagon "hex", Square "square", Long "long", Round "round", Octagon "octagon", Wedge "wedge",
        Ell "ell",
    }

    /// How far up the ceiling is: within reach, ordinary, twice that, or hard to make out.
    Height { Low "low", Middling "middling", Tall "tall", Lofty "lofty" }

    /// What is underfoot.
    Flooring {
        Boards "boards", Parquet "parquet", Linoleum "lino", Carpet "carpet", Tiles "tiles",
        Flagstones "flags", Concrete "concrete", Cork "cork", Terrazzo "terrazzo",
    }

    /// What the walls are finished in.
    Walls {
        Paint "paint", Paper "paper", Panelling "panelling", Plaster "plaster", Brick "brick",
        GlazedTile "glazed", Stone "stone",
    }

    /// The colour of paint, paper or glaze.
    Colour {
        Cream "cream", Green "green", Grey "grey", Blue "blue", Brown "brown", Red "red",
        Yellow "yellow", White "white", Pink "pink",
    }

    /// What shelves and other joinery are made of.
    Shelving {
        Oak "oak", Pine "pine", Walnut "walnut", Mahogany "mahogany", Beech "beech", Steel "steel",
        Iron "iron",
    }

    /// Where the light comes from.
    Lamp {
        Tubes "tubes", Bulb "bulb", Globes "globes", Shades "shades", Gas "gas", Sconces "sconces",
        Skylight "skylight",
    }

    /// What the air mostly smells of, under whatever the building adds.
    Smell { Dust "dust", Polish "polish", Glue "glue", Leather "leather", Ink "ink", Tobacco "tobacco" }

    /// What is underfoot in the Void.
    Ground { Gravel "gravel", Grass "grass", Tarmac "tarmac", Cinders "cinders", Clay "clay" }
}
