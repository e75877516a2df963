//! One seed's Library.

use crate::Building;
use crate::chance::Seed;
use crate::layout::BuildingPlan;

/// One Library. It holds the seed and the 25 buildings' variables, and works out the rest when asked.
#[derive(Clone, Debug)]
pub struct World {
    seed: Seed,
    buildings: [BuildingPlan; Building::COUNT],
}

impl World {
    /// The Library that a host's seed text names.
    pub fn new(seed_text: &str) -> Self {
        let seed = Seed::new(seed_text);
        Self { seed, buildings: BuildingPlan::all(seed) }
    }

    /// The source of all its chance.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// Every building's variables, from A to Y.
    pub fn buildings(&self) -> &[BuildingPlan; Building::COUNT] {
        &self.buildings
    }

    /// One building's variables.
    pub fn building(&self, building: Building) -> &BuildingPlan {
        &self.buildings[building.index()]
    }
}
