//! What the server offers, and how it answers. Nothing here ever waits for the client.

use bytes::Bytes;
use nectar::event::TelnetEvent::{self, Do, Dont, Subnegotiate, Will, Wont};
use nectar::option::TelnetOption::{
    self, Binary, Charset, Echo, EndOfRecord, GMCP, MCCP2, MSSP, NAWS, TimingMark,
};
use nectar::subnegotiation::SubnegotiationType as Sub;

use super::frames::write_package;
use super::options::Side;
use super::output::Output;
use super::terminal::{CHARSETS, Terminal, charset_named};
use super::{Heard, TERMINAL_TYPE, TYPE_IS, TYPE_SEND};
use crate::gmcp::{Message, Modules};
use crate::window::Window;

/// SUPPRESS-GO-AHEAD is left out: with ECHO it would put clients in character mode, and prompts need GA.
const OURS: [TelnetOption; 7] = [EndOfRecord, GMCP, Charset, MSSP, MCCP2, Echo, Binary];
/// BINARY is accepted but not offered, since it stops `telnet` returning the carriage as it echoes.
const OFFERED: [TelnetOption; 5] = [EndOfRecord, GMCP, Charset, MSSP, MCCP2];
const THEIRS: [TelnetOption; 4] = [TERMINAL_TYPE, NAWS, Binary, Charset];
const REQUESTED: [TelnetOption; 3] = [TERMINAL_TYPE, NAWS, Binary];

/// How many negotiations are answered between two lines. It ends the loop with a client that offers an
/// option again each time that it is refused.
const PATIENCE: u8 = 40;

const LOGIN_OFFER: &str = "Char.Login.Default";

pub(super) struct Negotiation {
    ours: Side<7>,
    theirs: Side<4>,
    terminal: Terminal,
    modules: Modules,
    patience: u8,
    is_hiding_input: bool,
    is_awaiting_charset: bool,
}

impl Negotiation {
    /// Makes the opening offers.
    pub fn open(output: &mut Output) -> Self {
        let (mut ours, mut theirs) = (Side::new(&OURS), Side::new(&THEIRS));
        REQUESTED
            .into_iter()
            .filter(|&option| theirs.ask(option, true))
            .for_each(|option| output.event(Do(option)));
        OFFERED
            .into_iter()
            .filter(|&option| ours.ask(option, true))
            .for_each(|option| output.event(Will(option)));
        Self {
            ours,
            theirs,
            terminal: Terminal::default(),
            modules: Modules::default(),
            patience: PATIENCE,
            is_hiding_input: false,
            is_awaiting_charset: false,
        }
    }

    pub fn window(&self) -> Window {
        Window { map: self.modules.wants("Room.Map"), ..self.terminal.window() }
    }

    pub fn marks_records(&self) -> bool {
        self.ours.is_on(EndOfRecord)
    }

    pub fn takes_packages(&self) -> bool {
        self.ours.is_on(GMCP)
    }

    pub fn is_hiding_input(&self) -> bool {
        self.is_hiding_input
    }

    pub fn renew_patience(&mut self) {
        self.patience = PATIENCE;
    }

    /// Offers to echo, and then does not, which is how telnet hides a password.
    pub fn hide_input(&mut self, hide: bool, output: &mut Output) {
        self.is_hiding_input = hide;
        if self.ours.ask(Echo, hide) {
            output.event(if hide { Will(Echo) } else { Wont(Echo) });
        }
    }

    /// Sends a package, if the client takes GMCP and has not left out its module.
    pub fn send_package(&self, name: &str, json: &str, output: &mut Output) {
        if self.takes_packages() && self.modules.wants(name) {
            write_package(name, json, output.buffer());
        }
    }

    pub fn hear(&mut self, event: TelnetEvent, output: &mut Output) -> Option<Heard> {
        match event {
            // This is a question and not a state: telnet discards all output until it is answered.
            Do(TimingMark) => output.event(Will(TimingMark)),
            Subnegotiate(details) => return self.hear_details(details, output),
            _ if self.patience == 0 => {}
            Do(option) => return self.hear_of_ours(option, true, output),
            Dont(option) => return self.hear_of_ours(option, false, output),
            Will(option) => self.hear_of_theirs(option, true, output),
            Wont(option) => self.hear_of_theirs(option, false, output),
            _ => {}
        }
        None
    }

    fn answer(&mut self, answer: TelnetEvent, output: &mut Output) {
        self.patience -= 1;
        output.event(answer);
    }

    fn hear_of_ours(&mut self, option: TelnetOption, on: bool, output: &mut Output) -> Option<Heard> {
        let reaction = self.ours.hear(option, on, option != Echo || self.is_hiding_input);
        if option == MCCP2 && !on {
            output.stop_compressing();
        }
        if let Some(yes) = reaction.answer {
            self.answer(if yes { Will(option) } else { Wont(option) }, output);
        }
        match option {
            _ if !reaction.is_newly_on => {}
            MCCP2 => output.start_compressing(),
            MSSP => return Some(Heard::StatusWanted),
            Charset => {
                self.is_awaiting_charset = true;
                output.event(Subnegotiate(Sub::CharsetRequest(CHARSETS.map(|(name, _)| name.into()).into())));
            }
            _ => {}
        }
        None
    }

    fn hear_of_theirs(&mut self, option: TelnetOption, on: bool, output: &mut Output) {
        let reaction = self.theirs.hear(option, on, true);
        if let Some(yes) = reaction.answer {
            self.answer(if yes { Do(option) } else { Dont(option) }, output);
        }
        if reaction.is_newly_on && option == TERMINAL_TYPE {
            output.subnegotiate(TERMINAL_TYPE, vec![TYPE_SEND]);
        }
    }

    fn hear_details(&mut self, details: Sub, output: &mut Output) -> Option<Heard> {
        match details {
            Sub::WindowSize(columns, rows) => self.terminal.resize(columns, rows),
            Sub::Unknown(NAWS, _) => self.terminal.resize(0, 0),
            Sub::Unknown(TERMINAL_TYPE, payload) => {
                let has_more = self.terminal.hear_type(payload.strip_prefix(&[TYPE_IS])?);
                if has_more {
                    output.subnegotiate(TERMINAL_TYPE, vec![TYPE_SEND]);
                }
            }
            Sub::CharsetAccepted(name) => {
                self.is_awaiting_charset = false;
                self.terminal.agreed = charset_named(&name);
            }
            Sub::CharsetRejected => {
                self.is_awaiting_charset = false;
                self.terminal.refuse_charsets();
            }
            Sub::CharsetRequest(names) => output.event(Subnegotiate(self.choose_charset(names))),
            Sub::Unknown(GMCP, payload) if self.takes_packages() => {
                return self.hear_message(Message::parse(&payload)?, output);
            }
            _ => {}
        }
        None
    }

    /// When two requests cross, RFC 2066 has the server refuse the client's.
    fn choose_charset(&mut self, names: Vec<Bytes>) -> Sub {
        let best = names.into_iter().filter_map(|name| Some((charset_named(&name)?, name))).max();
        // nectar would send the name back without doubling an IAC in it.
        match best.filter(|(_, name)| name.is_ascii() && !self.is_awaiting_charset) {
            Some((charset, name)) => {
                self.terminal.agreed = Some(charset);
                Sub::CharsetAccepted(name)
            }
            None => Sub::CharsetRejected,
        }
    }

    fn hear_message(&mut self, message: Message, output: &mut Output) -> Option<Heard> {
        match message {
            Message::Hello { client } => return Some(Heard::Hello { client }),
            Message::Login { name, password } => return Some(Heard::Login { name, password }),
            Message::Ping => self.send_package("Core.Ping", "", output),
            Message::Supports(change, names) => {
                let could_log_in = self.modules.wants(LOGIN_OFFER);
                self.modules.change(change, &names);
                if !could_log_in {
                    self.send_package(LOGIN_OFFER, r#"{"type":["password-credentials"]}"#, output);
                }
            }
        }
        None
    }
}
