//! The load generator: a crowd of players on a schedule that does not wait for the server.
//!
//! Each command's latency runs from when it was due, not from when it could be sent, so a stall counts
//! against every command that it held up.

mod habit;
mod report;

use std::error::Error;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until, timeout};

pub use habit::Play;
pub use report::Report;

use crate::client::{Attention, Client, Profile, Received};
use habit::Habit;
use report::Tally;

/// Players who are logging in at any moment.
const AT_THE_DOOR: usize = 64;
/// How long past the end of a run, or of a login, a reply may be before its player counts as dropped.
const PATIENCE: Duration = Duration::from_secs(60);

/// Who plays, and how.
#[derive(clap::Parser, Clone)]
#[command(after_help = "Start the server with --exempt, or its limits will turn the crowd away.

Examples:
  endpaper-bot load --telnet 127.0.0.1:4000 --players 10000 --every 2
  endpaper-bot load --telnet 127.0.0.1:4000 --web 127.0.0.1:4080 --visit 200 --seconds 3600
  endpaper-bot load --telnet 127.0.0.1:4000 --every 0 --say look --say inventory")]
pub struct Args {
    /// The telnet address
    #[arg(long, value_name = "ADDR", required_unless_present = "web")]
    telnet: Option<String>,
    /// The web address; with both, the players are split evenly
    #[arg(long, value_name = "ADDR")]
    web: Option<String>,
    /// How many play at once
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    players: u32,
    /// Seconds between one player's commands; 0 sends each as soon as the last is answered
    #[arg(long, default_value = "2", value_name = "SECONDS", value_parser = seconds)]
    every: Duration,
    /// How long to play, once everyone is in
    #[arg(long, default_value = "30", value_parser = seconds)]
    seconds: Duration,
    /// What the players do
    #[arg(long, value_enum, default_value_t = Play::Mixed)]
    play: Play,
    /// A line to type instead; several are typed in turn
    #[arg(long, value_name = "LINE", conflicts_with = "play")]
    say: Vec<String>,
    /// What to type at the greeting; {n} is the player's number
    #[arg(long, default_value = "guest", value_name = "LINE")]
    login: String,
    /// Commands after which a player leaves and comes in again
    #[arg(long, value_name = "COMMANDS")]
    visit: Option<std::num::NonZeroU32>,
    /// For another MUD: a reply is whole only once this text has come, before a go-ahead
    #[arg(long, value_name = "TEXT", requires = "say")]
    until: Option<String>,
    /// Refuse GMCP, as plain telnet does
    #[arg(long, requires = "say")]
    no_gmcp: bool,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=1e7).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| "write a number of seconds, such as 2 or 0.5".to_owned())
}

impl Args {
    /// Gathers the crowd, plays, and prints the report. It fails if any player was dropped.
    pub async fn run(self) -> Result<(), Box<dyn Error>> {
        let json = self.json;
        let report = Crowd::gather(self).await?.play().await;
        println!("{}", if json { report.to_json().to_string() } else { report.to_string() });
        report.dropped.first().map_or(Ok(()), |cause| Err(format!("a player was dropped: {cause}").into()))
    }
}

/// Players who have logged in.
pub struct Crowd {
    args: Arc<Args>,
    players: Vec<Player>,
}

impl Crowd {
    /// Logs everyone in.
    pub async fn gather(args: Args) -> io::Result<Self> {
        rlimit::increase_nofile_limit(1 << 20)?;
        let entering = stream::iter(0..args.players).map(|number| Player::enter(&args, number, 0));
        let players = entering.buffered(AT_THE_DOOR).try_collect().await?;
        Ok(Self { args: Arc::new(args), players })
    }

    /// Plays for the time asked. Those who are not dropped stay connected, and can play again.
    pub async fn play(&mut self) -> Report {
        let start = Instant::now();
        let mut playing = JoinSet::new();
        for mut player in self.players.drain(..) {
            let args = self.args.clone();
            playing.spawn(async move {
                let mut tally = Tally::default();
                let ended = timeout(args.seconds + PATIENCE, player.play(&args, start, &mut tally)).await;
                (ended.map_err(io::Error::from).flatten().map(|()| player), tally)
            });
        }
        let (mut all, mut dropped) = (Tally::default(), Vec::new());
        for (ended, tally) in playing.join_all().await {
            all.waits.extend(tally.waits);
            all.pages += tally.pages;
            match ended {
                Ok(player) => self.players.push(player),
                Err(cause) => dropped.push(cause),
            }
        }
        Report::new(self.args.players, start.elapsed(), all, dropped)
    }
}

struct Player {
    number: u32,
    client: Client,
    habit: Habit,
    commands: u32,
}

impl Player {
    async fn enter(args: &Args, number: u32, commands: u32) -> io::Result<Self> {
        let entering = async {
            let mut client = match (&args.telnet, &args.web) {
                (_, Some(web)) if args.telnet.is_none() || number % 2 == 1 => {
                    Client::web(web, &[], Attention::Skim).await?
                }
                (telnet, _) => {
                    let profile = Profile { packages: !args.no_gmcp, ..Profile::default() };
                    Client::telnet(telnet.as_deref().unwrap_or_default(), profile, Attention::Skim).await?
                }
            };
            if let Err(cause) = client.reply().await {
                return Err(io::Error::other(format!("{cause}. {}", client.take_unprompted().text)));
            }
            let habit = Habit::new(u64::from(number) << 32 | u64::from(commands));
            let mut player = Self { number, client, habit, commands };
            let shown = player.ask(args, &args.login.replace("{n}", &number.to_string())).await?;
            match !args.no_gmcp && shown.package("Room.Info").is_none() {
                true => Err(io::Error::other(format!("the login was refused. {}", shown.text))),
                false => Ok(player),
            }
        };
        let entered = timeout(PATIENCE, entering).await.map_err(io::Error::from).flatten();
        entered.map_err(|cause| {
            let cause = cause.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
            io::Error::other(format!("player {number} could not get in: {cause}"))
        })
    }

    async fn ask(&mut self, args: &Args, line: &str) -> io::Result<Received> {
        let mut reply = self.client.ask(line).await?;
        while args
            .until
            .as_ref()
            .is_some_and(|mark| !reply.text.contains(mark) && !reply.prompt.contains(mark))
        {
            reply = self.client.reply().await?;
        }
        if args.say.is_empty() {
            self.habit.see(&reply);
        }
        Ok(reply)
    }

    async fn play(&mut self, args: &Args, start: Instant, tally: &mut Tally) -> io::Result<()> {
        let mut due = start + args.every * self.number / args.players;
        while due < start + args.seconds {
            if !args.every.is_zero() {
                sleep_until(due).await;
            }
            let line = match args.say.len() {
                0 => self.habit.next_line(args.play),
                lines => args.say[self.commands as usize % lines].clone(),
            };
            let reply = self.ask(args, &line).await?;
            tally.pages += usize::from(reply.package("Book.Page").is_some_and(|page| page != "null"));
            let answered = Instant::now();
            tally.waits.push(answered.saturating_duration_since(due));
            due = if args.every.is_zero() { answered } else { due + args.every };
            self.commands += 1;
            // Adding the number keeps the crowd from all leaving at once.
            if args.visit.is_some_and(|visit| (self.commands + self.number) % visit == 0) {
                *self = Box::pin(Self::enter(args, self.number, self.commands)).await?;
            }
        }
        Ok(())
    }
}
