//! The one connection loop, for every transport: admission, the greeting, play and the farewell.

mod account;
mod credentials;
mod greeting;
mod link;
mod play;
mod words;

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use endpaper_protocol::gmcp::Package;
use endpaper_protocol::text::Block;
use futures_util::FutureExt;
use tokio::time::timeout;

use crate::host::{Dismissal, Host, TurnedAway};
use crate::transport::{Farewell, Peer, Reply, Transport};
use link::Link;
use words::{Phrase, WORDS};

/// How long a client has to take its farewell.
const PARTING: Duration = Duration::from_secs(2);

/// How a connection ends.
enum End {
    /// The client has gone or stopped reading, and there is nobody to tell.
    Gone,
    Told(Box<LastWords>),
}

struct LastWords {
    farewell: Farewell,
    blocks: Vec<Block>,
    packages: Vec<Package>,
}

/// A step of the conversation, any of which may be its last.
type Step<T = ()> = Result<T, End>;

impl End {
    fn told(farewell: Farewell, blocks: Vec<Block>, packages: Vec<Package>) -> Self {
        Self::Told(Box::new(LastWords { farewell, blocks, packages }))
    }

    fn saying(farewell: Farewell, phrase: &Phrase) -> Self {
        Self::told(farewell, vec![Block::line(phrase.line())], Vec::new())
    }
}

impl From<Dismissal> for End {
    fn from(why: Dismissal) -> Self {
        match why {
            Dismissal::TakenOver => Self::saying(Farewell::TakenOver, &WORDS.taken_over),
            Dismissal::Kicked => Self::saying(Farewell::Refused, &WORDS.kicked),
            Dismissal::Banned => Self::saying(Farewell::Refused, &WORDS.banned),
            Dismissal::Deleted => Self::saying(Farewell::Refused, &WORDS.deleted),
            Dismissal::Shutdown => Self::saying(Farewell::Shutdown, &WORDS.shutdown),
        }
    }
}

/// Plays one connection from its greeting to its close.
pub async fn run(host: Arc<Host>, mut transport: impl Transport, peer: Peer) {
    let exempt = host.config.is_exempt(peer.address);
    let ticket = match host.roster.admit(peer.address, exempt) {
        Ok(ticket) => ticket,
        Err(why) => {
            let window = transport.window();
            return Box::pin(part(&mut transport, turned_away(&host, why, peer.address), window)).await;
        }
    };
    let mut link = Link::new(&host, &mut transport, peer, &ticket.visitor, exempt);
    // Nothing that a panic interrupts is used again: the player in memory goes, and the store has the truth.
    let end = match AssertUnwindSafe(converse(&mut link)).catch_unwind().await {
        Ok(end) => end,
        Err(_) => {
            host.metrics.panicked();
            End::saying(Farewell::Fault, &WORDS.fault)
        }
    };
    let window = link.window();
    Box::pin(part(&mut transport, end, window)).await;
}

/// Whatever is rare is boxed, so that an idle player's task holds only what play needs.
async fn converse(link: &mut Link<'_, impl Transport>) -> End {
    let mut playing = match Box::pin(greeting::greet(link)).await {
        Ok(playing) => playing,
        Err(end) => return end,
    };
    let Err(end) = playing.play(link).await;
    Box::pin(playing.leave(link.host)).await;
    end
}

fn turned_away(host: &Host, why: TurnedAway, address: std::net::IpAddr) -> End {
    let (reason, end) = match why {
        TurnedAway::Full => ("connections", End::saying(Farewell::Refused, &WORDS.full)),
        TurnedAway::Crowded => ("connections_per_address", End::saying(Farewell::Refused, &WORDS.crowded)),
        TurnedAway::Dismissed(Dismissal::Banned) => ("banned", Dismissal::Banned.into()),
        TurnedAway::Dismissed(why) => return why.into(),
    };
    host.metrics.refused(reason, address);
    end
}

async fn part(transport: &mut impl Transport, end: End, window: endpaper_protocol::window::Window) {
    let End::Told(last) = end else { return };
    let parting = async {
        let reply =
            Reply { blocks: &last.blocks, packages: &last.packages, prompt: None, window, paged: false };
        if transport.send(reply).await.is_ok() {
            transport.close(last.farewell).await;
        }
    };
    timeout(PARTING, parting).await.ok();
}
