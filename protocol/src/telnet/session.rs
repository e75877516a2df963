//! The server's end of one telnet connection.

use nectar::constants::{CRLF, EL, EOR, GA, IAC};
use nectar::option::TelnetOption;

use super::frames::{Frame, Framer};
use super::lines::{Editor, Typed};
use super::negotiation::Negotiation;
use super::output::Output;
use super::pager::{Held, MORE, Wish, screenful};
use super::{LONGEST_SUBNEGOTIATION, STATUS_VALUE, STATUS_VARIABLE};
use crate::gmcp::Package;
use crate::render;
use crate::text::{Block, Span};
use crate::window::{Charset, Window};

const INTERRUPT_PROCESS: u8 = 244;
const ARE_YOU_THERE: u8 = 246;
const ERASE_CHARACTER: u8 = 247;

/// Something from the client that the session cannot answer by itself. Its `Debug` hides what was typed.
#[derive(Clone, PartialEq, Eq)]
pub enum Heard {
    /// A line, without its ending.
    Line(String),
    /// A line of more than [`LONGEST_LINE`](super::LONGEST_LINE) bytes.
    TooLong,
    /// A login by GMCP.
    Login {
        /// The account's name.
        name: String,
        /// Its password.
        password: String,
    },
    /// The client has introduced itself by GMCP.
    Hello {
        /// Its name, such as `Mudlet`.
        client: String,
    },
    /// The client has agreed to MSSP, and is owed [`Session::send_status`].
    StatusWanted,
    /// The first line was an HTTP request. The connection should be closed.
    Http,
}

impl std::fmt::Debug for Heard {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Line(line) => write!(formatter, "a line of {} bytes", line.len()),
            Self::TooLong => formatter.write_str("a line over the cap"),
            Self::Login { name, .. } => write!(formatter, "a login as {name:?}"),
            Self::Hello { client } => write!(formatter, "a hello from {client:?}"),
            Self::StatusWanted => formatter.write_str("a request for status"),
            Self::Http => formatter.write_str("an HTTP request"),
        }
    }
}

/// Where the client's cursor is, so that a reply can start on a line of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cursor {
    LineStart,
    /// After a prompt. A line that was already waiting here was echoed earlier, and leaves it so.
    Prompt,
    /// After a prompt, with input since, whose Enter the client will have echoed.
    Typing,
}

/// Bytes go in by [`feed`](Self::feed), and come out by [`unsent`](Self::unsent). An idle one owns no buffers.
pub struct Session {
    input: Vec<u8>,
    consumed: usize,
    framer: Framer,
    editor: Editor,
    negotiation: Negotiation,
    output: Output,
    cursor: Cursor,
    held: Option<Box<Held>>,
    has_heard_a_line: bool,
}

impl Default for Session {
    fn default() -> Self {
        let mut output = Output::default();
        Self {
            input: Vec::new(),
            consumed: 0,
            framer: Framer::new(LONGEST_SUBNEGOTIATION),
            editor: Editor::default(),
            negotiation: Negotiation::open(&mut output),
            output,
            cursor: Cursor::LineStart,
            held: None,
            has_heard_a_line: false,
        }
    }
}

impl Session {
    /// Takes bytes from the client. To bound the queue, call it only once [`hear`](Self::hear) gives `None`.
    pub fn feed(&mut self, bytes: &[u8]) {
        self.input.extend_from_slice(bytes);
        if self.cursor == Cursor::Prompt && !self.negotiation.is_hiding_input() {
            self.cursor = Cursor::Typing;
        }
    }

    /// Works through the input as far as the next thing that needs the host.
    pub fn hear(&mut self) -> Option<Heard> {
        let input = std::mem::take(&mut self.input);
        let mut rest = &input[self.consumed..];
        let mut heard = None;
        while heard.is_none() {
            let Some(frame) = self.framer.next(&mut rest) else { break };
            heard = self.hear_frame(frame);
        }
        (self.consumed, self.input) =
            if rest.is_empty() { (0, Vec::new()) } else { (input.len() - rest.len(), input) };
        heard
    }

    fn hear_frame(&mut self, frame: Frame<'_>) -> Option<Heard> {
        match frame {
            Frame::Data(bytes) => {
                let typed = bytes.iter().find_map(|&byte| self.editor.press(byte))?;
                return self.hear_line(typed);
            }
            Frame::Event(event) => return self.negotiation.hear(event, &mut self.output),
            Frame::Command(ERASE_CHARACTER) => self.editor.erase_character(),
            Frame::Command(EL | INTERRUPT_PROCESS) => self.editor.erase_line(),
            Frame::Command(ARE_YOU_THERE) => {
                self.start_line();
                self.output.buffer().extend_from_slice(b"[Yes]\r\n");
            }
            Frame::Command(_) => {}
        }
        None
    }

    fn hear_line(&mut self, typed: Typed) -> Option<Heard> {
        if !std::mem::replace(&mut self.has_heard_a_line, true) && typed.is_http() {
            return Some(Heard::Http);
        }
        self.negotiation.renew_patience();
        if self.cursor == Cursor::Typing {
            self.cursor = Cursor::LineStart;
        }
        match self.held.take().map(|held| (Wish::of(&typed.text), held)) {
            Some((Wish::More, held)) => self.show_screenful(held),
            Some((Wish::Stop, held)) => self.show_screenful(Box::new(Held { text: Vec::new(), ..*held })),
            _ => return Some(if typed.is_cut { Heard::TooLong } else { Heard::Line(typed.text) }),
        }
        None
    }

    /// The client's window, as far as it is known.
    pub fn window(&self) -> Window {
        self.negotiation.window()
    }

    /// Whether the client has agreed to GMCP.
    pub fn takes_packages(&self) -> bool {
        self.negotiation.takes_packages()
    }

    /// Whether the pager is holding text back.
    pub fn is_paging(&self) -> bool {
        self.held.is_some()
    }

    /// Sends text, starting on a line of its own.
    pub fn send_text(&mut self, blocks: &[Block], window: &Window) {
        if !blocks.is_empty() {
            self.start_line();
            write_text(blocks, window, self.output.buffer());
        }
    }

    /// Sends a package, if the client wants it.
    pub fn send_package(&mut self, package: &Package) {
        self.negotiation.send_package(package.name, &package.json, &mut self.output);
    }

    /// Ends a reply. After a `secret` prompt the client stops showing what is typed, until the next one.
    pub fn send_prompt(&mut self, spans: &[Span], secret: bool, window: &Window) {
        self.held = None;
        self.start_line();
        self.negotiation.hide_input(secret, &mut self.output);
        write_prompt(spans, window, self.output.buffer());
        self.mark_prompt();
    }

    /// Sends text and its prompt a screenful at a time. The lines that ask for more are never heard.
    pub fn send_paged(&mut self, blocks: &[Block], prompt: &[Span], window: &Window) {
        let mut held = Box::new(Held { text: Vec::new(), prompt: Vec::new(), rows: window.rows });
        write_text(blocks, window, &mut held.text);
        write_prompt(prompt, window, &mut held.prompt);
        self.negotiation.hide_input(false, &mut self.output);
        self.show_screenful(held);
    }

    fn show_screenful(&mut self, mut held: Box<Held>) {
        self.start_line();
        let shown = screenful(&held.text, held.rows);
        let out = self.output.buffer();
        out.extend(held.text.drain(..shown));
        out.extend_from_slice(if held.text.is_empty() { &held.prompt } else { MORE });
        self.held = Some(held).filter(|held| !held.text.is_empty());
        self.mark_prompt();
    }

    /// Sends MSSP's variables and their values. A variable may come more than once.
    pub fn send_status(&mut self, status: &[(&str, String)]) {
        let mut payload = Vec::new();
        for (variable, value) in status {
            for (mark, text) in [(STATUS_VARIABLE, *variable), (STATUS_VALUE, value)] {
                payload.push(mark);
                payload.extend(text.bytes().filter(|byte| !byte.is_ascii_control()));
            }
        }
        self.output.subnegotiate(TelnetOption::MSSP, payload);
    }

    /// Leaves the client as it was found: echoing, and reading plain bytes.
    pub fn finish(&mut self) {
        self.negotiation.hide_input(false, &mut self.output);
        self.negotiation.send_package("Core.Goodbye", "", &mut self.output);
        self.output.stop_compressing();
    }

    /// The bytes that are waiting to be written.
    pub fn unsent(&mut self) -> &[u8] {
        self.output.unsent()
    }

    /// Notes that the first `count` bytes of [`unsent`](Self::unsent) were written.
    pub fn mark_sent(&mut self, count: usize) {
        self.output.mark_sent(count);
    }

    fn start_line(&mut self) {
        if std::mem::replace(&mut self.cursor, Cursor::LineStart) != Cursor::LineStart {
            self.output.buffer().extend_from_slice(CRLF);
        }
    }

    fn mark_prompt(&mut self) {
        self.output
            .buffer()
            .extend_from_slice(&[IAC, if self.negotiation.marks_records() { EOR } else { GA }]);
        self.cursor = Cursor::Prompt;
    }
}

fn write_text(blocks: &[Block], window: &Window, out: &mut Vec<u8>) {
    in_charset(window, out, |out| render::write(blocks, window, CRLF, out));
}

fn write_prompt(spans: &[Span], window: &Window, out: &mut Vec<u8>) {
    in_charset(window, out, |out| render::write_prompt(spans, window, CRLF, out));
}

/// Appends what `render` writes. Only Latin-1 differs from that, and only it can hold an `IAC`.
fn in_charset(window: &Window, out: &mut Vec<u8>, render: impl FnOnce(&mut Vec<u8>)) {
    let start = out.len();
    render(out);
    if window.charset == Charset::Latin1 && !out[start..].is_ascii() {
        for character in String::from_utf8_lossy(&out.split_off(start)).chars() {
            let byte = u8::try_from(character).unwrap_or(b'?');
            out.extend(std::iter::repeat_n(byte, if byte == IAC { 2 } else { 1 }));
        }
    }
}
