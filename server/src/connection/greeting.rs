//! The front desk: from the first words to a player standing in the Library.

use std::time::Duration;

use endpaper_game::Player;
use endpaper_protocol::text::{Block, Line, Role};
use tokio::time::{Instant, timeout_at};

use super::credentials::{Attempt, Claim, Halt, account_token, char_name, first_word, login_result};
use super::play::Playing;
use super::words::{self, WORDS, in_role};
use super::{End, Link, Step};
use crate::accounts::{self, Name};
use crate::host::{Dismissal, Ear, game_time, luck};
use crate::store::{PlayerId, TokenHash};
use crate::transport::{Farewell, Input, Transport};

/// What the game is told on behalf of someone who chose a screen reader here, so that it is saved.
const SAVE_SPOKEN: &str = "set screenreader on";

/// Someone who has shown who they are.
struct Known {
    player: PlayerId,
    /// The token that they showed.
    token: Option<TokenHash>,
    welcome: Option<Line>,
}

/// Talks until somebody is playing.
pub async fn greet<T: Transport>(link: &mut Link<'_, T>) -> Step<Box<Playing>> {
    let deadline = Instant::now() + Duration::from_secs(link.host.config.limits.login_seconds.into());
    let in_the_clear = !link.peer.encrypted && !link.peer.address.is_loopback();
    let prompt = WORDS.prompt.line();
    link.reply(&words::greeting(in_the_clear), &[], &prompt).await?;
    loop {
        let mut by_program = false;
        let asked = timeout_at(deadline, async {
            let input = link.hear().await?;
            by_program = matches!(input, Input::Login { .. } | Input::Resume(_));
            identify(link, input).await
        });
        // A client with lines always waiting would never let the timer be looked at.
        let Some(identified) = asked.await.ok().filter(|known| known.is_ok() || Instant::now() < deadline)
        else {
            link.host.metrics.refused("login_seconds", link.peer.address);
            return Err(End::saying(Farewell::Idle, &WORDS.idle));
        };
        let entered = match identified {
            Ok(known) => enter(link, known, by_program).await,
            Err(halt) => Err(halt),
        };
        match entered {
            Ok(playing) => return Ok(playing),
            Err(halt) => link.refuse(halt, by_program, &prompt).await?,
        }
    }
}

/// Who `input` says this is.
async fn identify<T: Transport>(link: &mut Link<'_, T>, input: Input) -> Attempt<Known> {
    let line = match input {
        Input::Line(line) => line,
        Input::TooLong => return Err((&WORDS.too_long).into()),
        Input::Login { name, password, new } => {
            let claim = Claim { name, password: Some(password) };
            return if new { create(link, claim).await } else { connect(link, claim).await };
        }
        Input::Resume(token) => {
            let token = accounts::hash_token(&token);
            let player = link.host.store.holder_of(&token).await?.ok_or(Halt::StaleToken)?;
            return Ok(Known { player, token: Some(token), welcome: None });
        }
    };
    let (word, rest) = first_word(&line);
    match word.as_str() {
        "guest" => guest(link).await,
        "create" | "register" | "new" => create(link, Claim::typed("create", rest)?).await,
        "connect" | "login" | "co" => connect(link, Claim::typed("connect", rest)?).await,
        "screen" | "screenreader" | "screen-reader" => {
            link.overrides.spoken = Some(true);
            Err((&WORDS.spoken).into())
        }
        "quit" | "exit" => Err(End::saying(Farewell::Quit, &WORDS.left).into()),
        // The line is never repeated, since it may be a password that came too soon.
        _ => match ["guest", "create", "connect"]
            .into_iter()
            .find(|verb| strsim::osa_distance(verb, &word) == 1)
        {
            Some(verb) => Err(Halt::Refused(WORDS.did_you_mean.with(&[("word", verb)]))),
            None => Err((&WORDS.not_understood).into()),
        },
    }
}

async fn guest<T: Transport>(link: &mut Link<'_, T>) -> Attempt<Known> {
    link.ration(&link.host.new_guests, "guests_per_hour", &WORDS.too_many_guests)?;
    let welcome = if T::KEEPS_TOKENS { &WORDS.as_remembered_guest } else { &WORDS.as_guest };
    let player = link.host.store.create(None).await?.ok_or(&WORDS.not_saved)?;
    Ok(Known { player, token: None, welcome: Some(welcome.line()) })
}

async fn create<T: Transport>(link: &mut Link<'_, T>, claim: Claim) -> Attempt<Known> {
    let credentials = link.new_credentials(claim).await?;
    let welcome = Some(WORDS.as_new.with(&[("name", &credentials.name.to_string())]));
    let player = link.host.store.create(Some(credentials)).await?.ok_or(&WORDS.name_taken)?;
    Ok(Known { player, token: None, welcome })
}

async fn connect<T: Transport>(link: &mut Link<'_, T>, claim: Claim) -> Attempt<Known> {
    let password = link.password(claim.password, &WORDS.ask_password).await?;
    let account = match Name::new(&claim.name) {
        Some(name) => link.host.store.account_named(&name).await?,
        None => None,
    };
    link.verify(password, account.as_ref().and_then(|account| account.password.clone()), &WORDS.wrong_login)
        .await?;
    let account = account.ok_or(&WORDS.wrong_login)?;
    let welcome = account.name.map(|name| WORDS.as_known.with(&[("name", &name)]));
    Ok(Known { player: account.id, token: None, welcome })
}

/// Takes the player's seat, and only then loads them, so that an earlier connection's last move is seen.
async fn enter<T: Transport>(
    link: &mut Link<'_, T>,
    known: Known,
    by_program: bool,
) -> Attempt<Box<Playing>> {
    let (host, id) = (link.host, known.player);
    let seat = host.roster.claim(id, Some(link.visitor), Dismissal::TakenOver).await;
    let account = host.store.account(id).await?.ok_or(&WORDS.wrong_login)?;
    if account.banned {
        host.metrics.refused("banned", link.peer.address);
        return Err(End::from(Dismissal::Banned).into());
    }
    let player = match host.store.records(id).await? {
        records if records.is_empty() => Player::new(&host.game, luck(), game_time()),
        records => Player::restore(records).map_err(|cause| {
            tracing::error!(player = id, %cause, "a saved game cannot be read");
            End::saying(Farewell::Refused, &WORDS.damaged)
        })?,
    };
    let issued = (T::KEEPS_TOKENS && known.token.is_none()).then(accounts::new_token);
    let issued_hash = issued.as_deref().map(accounts::hash_token);
    let mut playing = Box::new(Playing {
        seat,
        player,
        ear: Ear::new(&host.hub),
        name: account.name,
        token: known.token.or(issued_hash),
    });

    if link.overrides.spoken == Some(true) {
        host.store
            .save(id, host.game.play(&mut playing.player, SAVE_SPOKEN, &link.context()).changes)
            .await?;
    }
    let mut outcome = host.game.arrive(&mut playing.player, &link.context());
    let (saved, touched) =
        tokio::join!(playing.commit(host, &mut outcome), host.store.touch(id, issued_hash));
    saved.and(touched)?;
    tracing::info!(player = id, name = playing.name, address = %link.peer.address, "came in");

    outcome
        .blocks
        .splice(..0, known.welcome.into_iter().flat_map(|line| [in_role(Role::Faint, line), Block::Gap]));
    let about_account = [
        by_program.then(|| login_result(None)),
        Some(char_name(playing.name.as_deref())),
        issued.map(|token| account_token(Some(&token))),
    ];
    outcome.packages.splice(..0, about_account.into_iter().flatten());
    playing.show(link, outcome).await?;
    Ok(playing)
}
