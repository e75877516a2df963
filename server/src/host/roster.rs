//! Who is connected, which player each of them holds, and how the rest of the server reaches them.

use std::collections::{HashMap, VecDeque};
use std::net::IpAddr;
use std::sync::{Arc, Mutex};

use ipnet::IpNet;
use tokio::sync::{Notify, watch};

use super::{Tally, lock, now};
use crate::store::PlayerId;

/// Announcements held for a connection that cannot be interrupted. The oldest gives way.
const HELD: usize = 8;

/// Why a connection is being ended from outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dismissal {
    TakenOver,
    Kicked,
    Banned,
    Deleted,
    Shutdown,
}

/// Why a connection is not let in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TurnedAway {
    Full,
    Crowded,
    Dismissed(Dismissal),
}

/// Something from outside that a connection must act on.
pub enum Notice {
    Announcement(Arc<str>),
    Dismissal(Dismissal),
}

/// One connection, as the rest of the server sees it.
pub struct Visitor {
    pub number: u64,
    pub address: IpAddr,
    pub since: u64,
    inbox: Mutex<Inbox>,
    bell: Notify,
}

#[derive(Default)]
struct Inbox {
    dismissal: Option<Dismissal>,
    announcements: VecDeque<Arc<str>>,
}

impl Visitor {
    pub fn dismiss(&self, why: Dismissal) {
        lock(&self.inbox).dismissal.get_or_insert(why);
        self.bell.notify_one();
    }

    fn announce(&self, text: &Arc<str>) {
        let announcements = &mut lock(&self.inbox).announcements;
        if announcements.len() == HELD {
            announcements.pop_front();
        }
        announcements.push_back(text.clone());
        self.bell.notify_one();
    }

    /// Waits for a dismissal, or for an announcement if the connection may be interrupted. It is cancel-safe.
    pub async fn notice(&self, interruptible: bool) -> Notice {
        loop {
            {
                let mut inbox = lock(&self.inbox);
                if let Some(why) = inbox.dismissal {
                    return Notice::Dismissal(why);
                }
                if interruptible && let Some(text) = inbox.announcements.pop_front() {
                    return Notice::Announcement(text);
                }
            }
            self.bell.notified().await;
        }
    }

    /// Waits for a dismissal alone.
    pub async fn dismissal(&self) -> Dismissal {
        loop {
            if let Notice::Dismissal(why) = self.notice(false).await {
                return why;
            }
        }
    }
}

struct Occupant {
    /// Nobody, while the host itself is working on the player.
    visitor: Option<Arc<Visitor>>,
    /// Closes when the seat is given up.
    vacated: watch::Receiver<()>,
}

#[derive(Default)]
struct Lists {
    admitted: u64,
    visitors: HashMap<u64, Arc<Visitor>>,
    /// How many visitors count against the cap.
    counted: u32,
    households: Tally,
    seats: HashMap<PlayerId, Occupant>,
    banned: Vec<IpNet>,
    closing: bool,
}

/// Every connection.
pub struct Roster {
    most: u32,
    most_per_household: u32,
    lists: Mutex<Lists>,
    emptied: Notify,
}

/// A connection's place on the roster, given up when it is dropped.
pub struct Ticket {
    roster: Arc<Roster>,
    pub visitor: Arc<Visitor>,
    counted: bool,
}

/// The sole right to load and change one player, given up when it is dropped.
pub struct Seat {
    roster: Arc<Roster>,
    pub player: PlayerId,
    _held: watch::Sender<()>,
}

impl Roster {
    pub fn new(most: u32, most_per_household: u32) -> Self {
        Self { most, most_per_household, lists: Mutex::default(), emptied: Notify::new() }
    }

    pub fn admit(self: &Arc<Self>, address: IpAddr, exempt: bool) -> Result<Ticket, TurnedAway> {
        let mut lists = lock(&self.lists);
        if lists.closing {
            return Err(TurnedAway::Dismissed(Dismissal::Shutdown));
        }
        if lists.banned.iter().any(|network| network.contains(&address)) {
            return Err(TurnedAway::Dismissed(Dismissal::Banned));
        }
        if !exempt {
            if lists.counted >= self.most {
                return Err(TurnedAway::Full);
            }
            if !lists.households.open(address, self.most_per_household) {
                return Err(TurnedAway::Crowded);
            }
            lists.counted += 1;
        }
        lists.admitted += 1;
        let number = lists.admitted;
        let visitor =
            Arc::new(Visitor { number, address, since: now(), inbox: Mutex::default(), bell: Notify::new() });
        lists.visitors.insert(number, visitor.clone());
        Ok(Ticket { roster: self.clone(), visitor, counted: !exempt })
    }

    /// Takes a player's seat. Whoever has it is dismissed, and finishes the command they are in first.
    pub async fn claim(
        self: &Arc<Self>,
        player: PlayerId,
        by: Option<&Arc<Visitor>>,
        why: Dismissal,
    ) -> Seat {
        loop {
            let Occupant { visitor, mut vacated } = match self.sit(player, by) {
                Ok(seat) => return seat,
                Err(occupant) => occupant,
            };
            visitor.inspect(|visitor| visitor.dismiss(why));
            vacated.changed().await.ok();
        }
    }

    /// Takes a player's seat only if it is empty.
    pub fn claim_if_vacant(self: &Arc<Self>, player: PlayerId) -> Option<Seat> {
        self.sit(player, None).ok()
    }

    fn sit(self: &Arc<Self>, player: PlayerId, by: Option<&Arc<Visitor>>) -> Result<Seat, Occupant> {
        let mut lists = lock(&self.lists);
        if let Some(Occupant { visitor, vacated }) = lists.seats.get(&player) {
            return Err(Occupant { visitor: visitor.clone(), vacated: vacated.clone() });
        }
        let (held, vacated) = watch::channel(());
        lists.seats.insert(player, Occupant { visitor: by.cloned(), vacated });
        Ok(Seat { roster: self.clone(), player, _held: held })
    }

    /// How many connections there are, and how many of them are playing.
    pub fn count(&self) -> (usize, usize) {
        let lists = lock(&self.lists);
        (lists.visitors.len(), lists.seats.len())
    }

    /// Those who are playing, in the order they came.
    pub fn players(&self) -> Vec<(PlayerId, Arc<Visitor>)> {
        let seated = |(player, occupant): (&PlayerId, &Occupant)| Some((*player, occupant.visitor.clone()?));
        let mut players: Vec<_> = lock(&self.lists).seats.iter().filter_map(seated).collect();
        players.sort_by_key(|(_, visitor)| visitor.number);
        players
    }

    /// Tells everyone, and says how many that was.
    pub fn announce(&self, text: &str) -> usize {
        let text = text.into();
        lock(&self.lists).visitors.values().map(|visitor| visitor.announce(&text)).count()
    }

    /// Dismisses whoever holds a player, and says whether anyone did.
    pub fn dismiss_player(&self, player: PlayerId, why: Dismissal) -> bool {
        let lists = lock(&self.lists);
        lists
            .seats
            .get(&player)
            .and_then(|seat| seat.visitor.as_ref())
            .map(|visitor| visitor.dismiss(why))
            .is_some()
    }

    /// Dismisses everyone in a network, and says how many that was.
    pub fn dismiss_network(&self, network: IpNet, why: Dismissal) -> usize {
        let lists = lock(&self.lists);
        let within = lists.visitors.values().filter(|visitor| network.contains(&visitor.address));
        within.map(|visitor| visitor.dismiss(why)).count()
    }

    pub fn set_banned(&self, networks: Vec<IpNet>) {
        lock(&self.lists).banned = networks;
    }

    /// Lets nobody else in, dismisses everyone, and waits until they have gone.
    pub async fn close(&self) {
        {
            let mut lists = lock(&self.lists);
            lists.closing = true;
            lists.visitors.values().for_each(|visitor| visitor.dismiss(Dismissal::Shutdown));
        }
        while self.count().0 > 0 {
            self.emptied.notified().await;
        }
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut lists = lock(&self.roster.lists);
        lists.visitors.remove(&self.visitor.number);
        if self.counted {
            lists.counted -= 1;
            lists.households.close(self.visitor.address);
        }
        if lists.visitors.is_empty() {
            self.roster.emptied.notify_one();
        }
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        lock(&self.roster.lists).seats.remove(&self.player);
    }
}
