//! The architecture: which places exist, what stands in them and how they join.

mod buildings;

pub use buildings::{BuildingPlan, FloorPlan, Hand};

use crate::{Address, NoSuchPlace, Place, World};

type Found<T> = Result<T, NoSuchPlace>;

fn missing<T>(why: String) -> Found<T> {
    Err(NoSuchPlace(why))
}

impl World {
    /// The place at `address`, or why this Library has none.
    pub fn place(&self, address: &Address) -> Result<Place, NoSuchPlace> {
        match address {
            Address::Entrance => Ok(Place::new(*address, crate::Kind::Entrance, Vec::new())),
            _ => missing(format!("{address} is not built")),
        }
    }
}
