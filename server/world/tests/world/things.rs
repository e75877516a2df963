//! What lies where, and where sleepers and the ended wake.

use std::collections::BTreeSet;

use endpaper_world::things::{EndPage, Good, Holdings, Item, Lies, Machine};
use endpaper_world::{Address, Bathroom, Building, Gate, Place, RoomKind, Trail, Turning, World};

/// Rooms of one kind, from all over the Library.
fn rooms(world: &World, kind: RoomKind, count: usize) -> impl Iterator<Item = Place> {
    let mut dice = world.seed().dice("test", ());
    (0..count).map(move |index| {
        let room =
            world.open_room(&mut dice, Building::from_index(index % Building::COUNT).floor(2), kind).unwrap();
        world.place(&room.into()).unwrap()
    })
}

fn cents(holdings: &Holdings) -> u64 {
    holdings.finds.iter().map(|find| if let Item::Money(money) = find.item { money.cents() } else { 0 }).sum()
}

#[test]
fn storage_rooms_nest_deeply_name_each_container_and_very_likely_hide_a_key() {
    let world = World::new("storage");
    let (mut keys, mut deep, mut impossible) = (0, 0, 0);
    for place in rooms(&world, RoomKind::Storage, 300) {
        let holdings = world.holdings(&place);
        let containers = &holdings.containers;
        assert!(holdings.finds.len() <= Holdings::MOST && (4..=Holdings::MOST).contains(&containers.len()));
        let names = BTreeSet::from_iter(containers.iter().map(|container| container.name()));
        assert_eq!(names.len(), containers.len(), "{}", place.address);
        keys += u32::from(holdings.key().is_some_and(|(_, container)| container.is_some()));
        deep += u32::from((0..containers.len()).any(|at| holdings.outward(at).count() >= 4));
        let is_outsize = |at: usize| {
            containers[at].within.is_some_and(|outer| containers[outer].kind.size < containers[at].kind.size)
        };
        impossible += u32::from((0..containers.len()).any(is_outsize));
    }
    assert!((230..285).contains(&keys) && deep > 120 && impossible > 120, "{keys} {deep} {impossible}");
}

#[test]
fn machines_sell_every_good_somewhere_and_each_has_something_for_a_dollar() {
    let world = World::new("lounges");
    let (mut sold, mut coins, mut free) = (BTreeSet::new(), 0, 0);
    for place in rooms(&world, RoomKind::Lounge, 300) {
        for machine in Machine::all_in(&place) {
            let rows = world.stock(&place, machine);
            assert!(
                rows[0].good.facts().price <= 100
                    && rows.iter().all(|row| row.good.is_drink() == machine.drinks)
            );
            sold.extend(rows.iter().map(|row| row.good));
        }
        let finds = world.holdings(&place).finds;
        assert!(finds.len() <= Holdings::MOST);
        assert!(cents(&world.holdings(&place)) >= 100, "{}", place.address);
        coins += u32::from(finds.iter().any(|find| find.lies == Lies::UnderMachine(1)));
        free += u32::from(finds.iter().any(|find| matches!(find.item, Item::Good(_))));
    }
    assert_eq!(sold.len(), Good::all().count());
    assert!((180..240).contains(&coins) && (120..200).contains(&free), "{coins} {free}");
}

#[test]
fn a_newcomer_can_afford_a_snack_and_a_drink_on_any_seed() {
    for seed in 0..10 {
        let world = World::new(&seed.to_string());
        let entrance = world.place(&Address::Entrance).unwrap();
        let cheapest =
            Machine::all_in(&entrance).map(|machine| world.stock(&entrance, machine)[0].good.facts().price);
        assert!(cheapest.sum::<u64>() <= cents(&world.chance_holdings(&entrance, 0)));
    }
}

#[test]
fn every_tool_room_has_a_screwdriver_and_several_pliers_and_every_warehouse_has_batteries() {
    let world = World::new("tools");
    let items = |address| {
        Vec::from_iter(world.holdings(&world.place(&address).unwrap()).finds.iter().map(|find| find.item))
    };
    for plan in world.buildings() {
        let corridors = world.corridors(plan.building.floor(3)).filter(|corridor| !corridor.path.is_hub());
        for spiral in corridors.take(4).flat_map(|corridor| world.spirals(corridor).unwrap()) {
            let items = items(Address::ToolRoom(spiral));
            let inputs = items.iter().filter_map(|item| {
                if let Item::Pliers(pliers) = item { Some(pliers.takes().count()) } else { None }
            });
            let inputs = Vec::from_iter(inputs);
            assert!(
                items.contains(&Item::Screwdriver) && inputs.len() >= 3 && inputs.contains(&1),
                "{items:?}"
            );
        }
        assert!(
            items(Address::Warehouse(plan.building.floor(plan.warehouse_floor), 1)).contains(&Item::Battery)
        );
    }
}

#[test]
fn bathroom_finds_grow_with_depth_and_differ_from_round_to_round() {
    let world = World::new("bathrooms");
    let lounges =
        Vec::from_iter(rooms(&world, RoomKind::Lounge, 150).map(|place| place.address.room().unwrap()));
    let haul = |depth: usize, round| {
        let trail = (0..depth).fold(Trail::START, |trail, _| trail.then(Turning::Left).unwrap());
        let places = lounges
            .iter()
            .map(|&lounge| world.place(&Address::Bathroom(Bathroom { lounge, number: 1, trail })).unwrap());
        let all = places.map(|place| world.chance_holdings(&place, round));
        all.fold((0, 0), |(money, keys), holdings| {
            (money + cents(&holdings), keys + u32::from(holdings.key().is_some()))
        })
    };
    let dollars_to =
        |deepest| (0..=deepest).map(|depth| haul(depth, 0).0).sum::<u64>() as f64 / 100.0 / 150.0;
    let (near, far) = (dollars_to(6), dollars_to(12));
    assert!((3.3..4.5).contains(&near) && (20.0..24.0).contains(&far), "{near}, {far}");
    let hauls = [0, 3, 10, 25].map(|depth| haul(depth, 0));
    assert!(
        hauls.is_sorted_by(|near, far| near.0 < far.0 && near.1 <= far.1) && hauls[3].1 > 40,
        "{hauls:?}"
    );
    assert_ne!(haul(10, 1), hauls[2]);
}

#[test]
fn no_end_page_or_desk_strands_anyone_or_takes_them_past_a_gate() {
    for seed in 0..4 {
        let world = World::new(&format!("ends {seed}"));
        let books = Vec::from_iter(EndPage::all().map(|page| (page, world.end_book(page))));
        for (page, call) in &books {
            assert_eq!(world.end_page_in(call), Some(*page));
            assert!(world.place(&call.place).unwrap().call_numbers().any(|shelved| shelved == *call));
        }
        let desks = Vec::from_iter(
            rooms(&world, RoomKind::StudyHall, 30).map(|hall| world.far_desk(&hall.address, 1)),
        );
        assert!(desks.iter().all(|desk| world.place(desk).unwrap().fixtures.desks > 0));
        for at in desks.into_iter().chain(books.iter().map(|(_, call)| call.place)) {
            assert!(!at.is_on_thirteen() && !at.is_below(), "{at}");
            let foyer = Address::Foyer(at.building().unwrap());
            for route in [world.route(&at, &foyer), world.route(&foyer, &at)] {
                assert!(route.unwrap().iter().all(|exit| exit.gate == Gate::Open), "{at}");
            }
        }
    }
}
