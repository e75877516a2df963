//! What a host can ask of a running server, and how each is done.

use std::error::Error;
use std::fmt::Write;

use ipnet::IpNet;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use crate::accounts::{self, Name};
use crate::config::Setting;
use crate::host::{Dismissal, Host, lock, now};
use crate::store::Account;

type Done<T = String> = Result<T, Box<dyn Error + Send + Sync>>;

/// An order. A player is named by their name, or by their number as `who` shows it.
#[derive(clap::Subcommand, Serialize, Deserialize)]
pub enum Order {
    /// Show the server's health, numbers and last backup
    Status,
    /// List who is playing
    Who,
    /// Tell everyone who is connected
    Announce {
        /// What to say
        #[arg(required = true, allow_negative_numbers = true)]
        text: Vec<String>,
    },
    /// Close a player's connection, or all those from an address
    Kick {
        /// A name, a number from `who`, an address or a network
        target: String,
    },
    /// Kick a player or an address, and keep them out
    Ban {
        /// A name, a number from `who`, an address or a network
        target: String,
    },
    /// Lift a ban
    Unban {
        /// As `bans` lists it
        target: String,
    },
    /// List the bans
    Bans,
    /// Give a player a random password, print it, and sign them out everywhere
    ResetPassword {
        /// A name, or a number from `who`
        player: String,
    },
    /// Print everything that is saved about a player, as JSON
    Export {
        /// A name, or a number from `who`
        player: String,
    },
    /// Delete a player and everything saved about them
    Delete {
        /// A name, or a number from `who`
        player: String,
    },
    /// Make a backup now, and print its path
    Backup,
    /// Print the seed, which players are not told
    Seed,
}

impl Order {
    pub(super) async fn carry_out(self, host: &Host) -> Done {
        match self {
            Self::Status => status(host).await,
            Self::Who => who(host).await,
            Self::Announce { text } if text.concat().trim().is_empty() => {
                Err("there is nothing to announce".into())
            }
            Self::Announce { text } => {
                Ok(format!("Told {}.", connections(host.roster.announce(&text.join(" ")))))
            }
            Self::Kick { target } => {
                let kicked = match IpNet::read(&target) {
                    Some(network) => host.roster.dismiss_network(network, Dismissal::Kicked),
                    None => {
                        host.roster.dismiss_player(find(host, &target).await?.id, Dismissal::Kicked).into()
                    }
                };
                tracing::info!(target = target, kicked, "kicked by the host");
                Ok(format!("Closed {}.", connections(kicked)))
            }
            Self::Ban { target } => ban(host, &target, true).await,
            Self::Unban { target } => ban(host, &target, false).await,
            Self::Bans => {
                let mut bans: Vec<_> = host.store.banned_accounts().await?.iter().map(title).collect();
                bans.extend(host.store.banned_networks().await?.iter().map(IpNet::to_string));
                Ok(if bans.is_empty() { "Nobody is banned.".to_owned() } else { bans.join("\n") })
            }
            Self::ResetPassword { player } => reset_password(host, find(host, &player).await?).await,
            Self::Export { player } => export(host, find(host, &player).await?).await,
            Self::Delete { player } => {
                let account = find(host, &player).await?;
                let _seat = host.roster.claim(account.id, None, Dismissal::Deleted).await;
                host.store.delete(account.id).await?;
                tracing::info!(player = account.id, "deleted by the host");
                let ban = if account.banned { ", and their ban with them" } else { "" };
                Ok(format!("Deleted {}{ban}. Backups made before now still hold them.", title(&account)))
            }
            Self::Backup => Ok(std::path::absolute(host.back_up().await?)?.display().to_string()),
            Self::Seed => Ok(host.store.seed().to_owned()),
        }
    }
}

async fn find(host: &Host, player: &str) -> Done<Account> {
    let account = match (player.trim_start_matches('#').parse(), Name::new(player)) {
        (Ok(id), _) => host.store.account(id).await?,
        (_, Some(name)) => host.store.account_named(&name).await?,
        _ => None,
    };
    if IpNet::read(player).is_some() {
        return Err(format!(
            "{player} is an address, and this needs a player; `who` shows who is on from it"
        )
        .into());
    }
    if player.contains(['.', ':', '/']) {
        return Err(
            format!("{player:?} is no player, and no address such as 203.0.113.7 or 203.0.113.0/24").into()
        );
    }
    account
        .ok_or_else(|| format!("there is no player {player:?}; give a name, or a number from `who`").into())
}

fn title(account: &Account) -> String {
    account.name.clone().unwrap_or_else(|| format!("#{}", account.id))
}

fn connections(count: usize) -> String {
    format!("{count} connection{}", if count == 1 { "" } else { "s" })
}

fn span(seconds: u64) -> String {
    match (seconds / 86_400, seconds / 3600 % 24, seconds / 60 % 60) {
        (0, 0, minutes) => format!("{minutes}m {}s", seconds % 60),
        (0, hours, minutes) => format!("{hours}h {minutes}m"),
        (days, hours, _) => format!("{days}d {hours}h"),
    }
}

async fn status(host: &Host) -> Done {
    let ((open, playing), (accounts, guests)) = (host.roster.count(), host.store.census().await?);
    let mut backup =
        host.age_of_backup().map_or("none yet".to_owned(), |age| format!("{} ago", span(age.as_secs())));
    backup.extend(lock(&host.backup_trouble).as_ref().map(|why| format!("; the last try FAILED: {why}")));
    let rows = [
        ("version", env!("CARGO_PKG_VERSION").to_owned()),
        ("up", span(now().saturating_sub(host.started))),
        ("telnet", host.bound.telnet.to_string()),
        ("web", host.bound.web.to_string()),
        (
            "store",
            if host.store.is_writable().await { "writable" } else { "FAILING: see the log" }.to_owned(),
        ),
        ("connections", format!("{open}, of which {playing} playing")),
        ("accounts", accounts.to_string()),
        ("guests", guests.to_string()),
        ("commands", host.metrics.commands().to_string()),
        ("last backup", backup),
    ];
    Ok(rows.map(|(label, value)| format!("{label:<13}{value}")).join("\n"))
}

async fn who(host: &Host) -> Done {
    let mut table = format!("{:<9}{:<26}{:<10}FROM", "NUMBER", "NAME", "ON FOR");
    for (id, visitor) in host.roster.players() {
        let name = host.store.account(id).await?.and_then(|account| account.name);
        let (name, on_for) =
            (name.as_deref().unwrap_or("(guest)"), span(now().saturating_sub(visitor.since)));
        write!(table, "\n{id:<8} {name:<25} {on_for:<9} {}", visitor.address)?;
    }
    Ok(table)
}

async fn ban(host: &Host, target: &str, banned: bool) -> Done {
    let (named, changed) = if let Some(network) = IpNet::read(target) {
        // Whoever has one IPv6 address has its whole /64.
        let network = IpNet::new(network.addr(), network.prefix_len().min(64))?.trunc();
        let changed = host.store.ban_network(network, banned).await?;
        host.roster.set_banned(host.store.banned_networks().await?);
        if banned {
            host.roster.dismiss_network(network, Dismissal::Banned);
        }
        (network.to_string(), changed)
    } else {
        let account = find(host, target).await?;
        let changed = host.store.ban(account.id, banned).await?;
        if banned {
            host.roster.dismiss_player(account.id, Dismissal::Banned);
        }
        (title(&account), changed)
    };
    if changed {
        tracing::info!(target = named, banned, "ban changed by the host");
    }
    match (banned, changed) {
        (true, _) if named.starts_with('#') => Ok(format!(
            "{named} is banned. A guest can come in again as another, unless their address is banned too."
        )),
        (true, _) => Ok(format!("{named} is banned.")),
        (false, true) => Ok(format!("{named} is no longer banned.")),
        (false, false) => Err(format!("{named} has no ban of its own; `bans` lists them").into()),
    }
}

async fn reset_password(host: &Host, account: Account) -> Done {
    let name = account.name.ok_or("that player is a guest, and has no password")?;
    let password = accounts::random_words();
    let to_hash = password.clone();
    let hash = host.hashers.run(move || accounts::hash_password(&to_hash)).await;
    let _seat = host.roster.claim(account.id, None, Dismissal::Kicked).await;
    host.store.set_password(account.id, hash, None).await?;
    tracing::info!(player = account.id, "password reset by the host");
    Ok(format!("The new password for {name} is {password}"))
}

async fn export(host: &Host, account: Account) -> Done {
    let readable = |bytes: Vec<u8>| {
        let hex = || json!({ "hex": bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>() });
        serde_json::from_slice::<Value>(&bytes).unwrap_or_else(|_| hex())
    };
    let records: Map<_, _> = host
        .store
        .records(account.id)
        .await?
        .into_iter()
        .map(|(key, value)| (key, readable(value)))
        .collect();
    let Account { id, name, banned, created, seen, password: _ } = account;
    let all = json!({ "number": id, "name": name, "banned": banned, "created": created, "seen": seen, "records": records });
    Ok(ascii_only(&serde_json::to_string_pretty(&all)?))
}

/// JSON leaves C1 controls and direction marks as they are, and a player's note must not steer a terminal.
fn ascii_only(json: &str) -> String {
    let escaped = |unit: u16| match u8::try_from(unit) {
        Ok(byte @ ..0x7f) => char::from(byte).to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    json.encode_utf16().map(escaped).collect()
}
