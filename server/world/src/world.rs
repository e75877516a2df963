//! One seed's Library.

use std::sync::OnceLock;

use crate::chance::Seed;
use crate::layout::{BuildingPlan, END_LANDING, entrance_origin};
use crate::thread::Thread;
use crate::{Address, Building};

/// One Library. It holds the seed and the 25 buildings' variables, and works out the rest when asked.
#[derive(Clone, Debug)]
pub struct World {
    seed: Seed,
    buildings: [BuildingPlan; Building::COUNT],
    entrance_origin: Building,
    thread: OnceLock<Thread>,
    pub(crate) press: crate::books::Press,
    pub(crate) end_books: crate::things::EndBooks,
}

impl World {
    /// The Library that a host's seed text names.
    pub fn new(seed_text: &str) -> Self {
        let seed = Seed::new(seed_text);
        let mut world = Self {
            seed,
            buildings: BuildingPlan::all(seed),
            entrance_origin: Building::from_index(0),
            thread: OnceLock::new(),
            press: Default::default(),
            end_books: Default::default(),
        };
        world.entrance_origin = entrance_origin(&world);
        world
    }

    /// The source of all its chance.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// The landing of the Z-spiral outside the Entrance, for someone who has not yet been on the stair.
    pub fn first_landing(&self) -> Address {
        Address::ZSpiral(self.entrance_origin, END_LANDING)
    }

    /// The main thread of Clues, which is laid when it is first asked for.
    pub fn thread(&self) -> &Thread {
        self.thread.get_or_init(|| Thread::lay(self))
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
