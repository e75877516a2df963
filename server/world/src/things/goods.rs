//! Snacks and drinks: what they are, and what they do.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::chance::Dice;

/// One kind of snack or drink.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Good(u8);

/// A good as written in `content/things/`, where `snacks.toml` explains the fields.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GoodFacts {
    /// Its name in saves.
    pub id: String,
    /// What it is called, with no article.
    pub name: String,
    /// In cents.
    pub price: u64,
    /// What it looks like unopened.
    pub look: String,
    /// What having it is like.
    pub taste: String,
    rare: bool,
    bulk: u32,
    protein: u32,
    fat: u32,
    salt: u32,
    caffeine: u32,
    ml: u32,
    thick: u32,
}

/// What a good does, each in the number of ordinary moves that it is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect {
    /// Hunger taken away.
    pub feeds: u32,
    /// How long afterwards hunger comes on more slowly, from protein and fat.
    pub satisfies: u32,
    /// Thirst taken away.
    pub quenches: u32,
    /// How long afterwards thirst comes on faster, from salt.
    pub parches: u32,
    /// Sleepiness taken away.
    pub wakes: u32,
}

static GOODS: LazyLock<Vec<GoodFacts>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        good: Vec<GoodFacts>,
    }
    let files: [File; 2] =
        [crate::content::load!("things/snacks.toml"), crate::content::load!("things/drinks.toml")];
    files.into_iter().flat_map(|file| file.good).collect()
});

impl Good {
    /// Every good, snacks first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..GOODS.len() as u8).map(Self)
    }

    /// The good that saves call `id`.
    pub fn with_id(id: &str) -> Option<Self> {
        Self::all().find(|good| good.facts().id == id)
    }

    /// Any drink, or any snack. The rare ones come up a fifth as often.
    pub fn draw(dice: &mut Dice, drink: bool) -> Self {
        loop {
            let good = Self(dice.index(GOODS.len()) as u8);
            if good.is_drink() == drink && (!good.facts().rare || dice.one_in(5)) {
                return good;
            }
        }
    }

    /// Its name, price and wording.
    pub fn facts(self) -> &'static GoodFacts {
        &GOODS[usize::from(self.0)]
    }

    /// Whether it is drunk rather than eaten.
    pub fn is_drink(self) -> bool {
        self.facts().ml > 0
    }

    /// What it does.
    pub fn effect(self) -> Effect {
        let GoodFacts { bulk, protein, fat, salt, caffeine, ml, thick, .. } = *self.facts();
        Effect {
            feeds: 140 * bulk + 140 * protein + 80 * fat,
            satisfies: 60 * (protein + fat),
            quenches: ml * (10 - 2 * thick) / 5,
            parches: 120 * salt,
            wakes: 120 * caffeine,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn effect(id: &str) -> Effect {
        Good::with_id(id).unwrap().effect()
    }

    #[test]
    fn there_are_over_eighty_goods_and_each_is_its_own_piece() {
        assert!((80..=255).contains(&GOODS.len()));
        let mut seen = BTreeSet::new();
        for good in Good::all() {
            let facts = good.facts();
            let at = format!("content/things: {}", facts.id);
            for text in
                [format!("id {}", facts.id), facts.name.clone(), facts.look.clone(), facts.taste.clone()]
            {
                assert!(text.is_ascii() && seen.insert(text), "{at} repeats another good, or is not ASCII");
            }
            assert!(facts.look.len() > 30 && facts.taste.len() > 30, "{at} is not written");
            assert!((40..=400).contains(&facts.price) && facts.price % 5 == 0, "{at} has an odd price");
            let grades = [facts.protein, facts.fat, facts.salt, facts.caffeine, facts.thick];
            assert!(facts.bulk <= 4 && grades.iter().all(|&grade| grade <= 3), "{at} is off the scale");
            let feeds = good.effect().feeds > 0;
            let in_order = if good.is_drink() { !feeds || facts.rare && facts.price > 200 } else { feeds };
            assert!(in_order, "{at}: snacks feed, and a drink that feeds is rare and dear");
        }
    }

    #[test]
    fn meat_and_cheese_feed_best_salt_parches_and_thick_drinks_quench_less() {
        assert!(effect("cheddar").feeds > 3 * effect("popcorn").feeds);
        assert!(effect("jerky").satisfies > 0 && effect("popcorn").satisfies == 0);
        assert!(effect("pretzels").parches > effect("crackers").parches);
        assert_eq!([effect("soda-water").quenches, effect("tomato").quenches], [660, 264]);
    }
}
