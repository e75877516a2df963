//! What is waiting to be written, and MCCP2.
//!
//! A deflate state is some 300 KiB, far too much for each player. So each thread has one, which is fully
//! flushed after every write: its output then refers to nothing earlier, and can extend anyone's stream.

use std::cell::RefCell;

use adler2::Adler32;
use flate2::{Compress, Compression, FlushCompress};
use nectar::event::TelnetEvent;
use nectar::option::TelnetOption;
use nectar::subnegotiation::SubnegotiationType;

use super::frames::encoded;

/// Room for a place and its packages, so that most replies allocate once.
const USUAL_REPLY: usize = 2048;
/// A shorter write is stored as it is, since deflate would save next to nothing.
const WORTH_DEFLATING: usize = 200;
const ZLIB_HEADER: [u8; 2] = [0x78, 0x01];
const EMPTY_LAST_BLOCK: [u8; 2] = [0x03, 0x00];

thread_local! {
    static DEFLATER: RefCell<Compress> = RefCell::new(Compress::new(Compression::fast(), false));
}

/// It holds no memory while there is nothing to send.
#[derive(Default)]
pub(super) struct Output {
    bytes: Vec<u8>,
    /// How many of the bytes have been written.
    sent: usize,
    /// How many are in their final form.
    sealed: usize,
    /// The checksum of the compressed stream, if there is one.
    stream: Option<Adler32>,
}

impl Output {
    /// The buffer, to append to.
    pub fn buffer(&mut self) -> &mut Vec<u8> {
        if self.bytes.is_empty() {
            self.bytes.reserve(USUAL_REPLY);
        }
        &mut self.bytes
    }

    pub fn event(&mut self, event: TelnetEvent) {
        self.bytes.extend_from_slice(&encoded(event));
    }

    pub fn subnegotiate(&mut self, option: TelnetOption, payload: Vec<u8>) {
        self.event(TelnetEvent::Subnegotiate(SubnegotiationType::Unknown(option, payload.into())));
    }

    pub fn unsent(&mut self) -> &[u8] {
        self.seal();
        &self.bytes[self.sent..]
    }

    pub fn mark_sent(&mut self, count: usize) {
        self.sent += count;
        if self.sent == self.bytes.len() {
            (self.bytes, self.sent, self.sealed) = (Vec::new(), 0, 0);
        }
    }

    pub fn start_compressing(&mut self) {
        self.subnegotiate(TelnetOption::MCCP2, Vec::new());
        self.bytes.extend_from_slice(&ZLIB_HEADER);
        self.sealed = self.bytes.len();
        self.stream = Some(Adler32::new());
    }

    /// Ends the compressed stream, if there is one, so that the client goes back to reading plain bytes.
    pub fn stop_compressing(&mut self) {
        self.seal();
        if let Some(stream) = self.stream.take() {
            self.bytes.extend(EMPTY_LAST_BLOCK.into_iter().chain(stream.checksum().to_be_bytes()));
        }
    }

    fn seal(&mut self) {
        if let Some(stream) = self.stream.as_mut().filter(|_| self.sealed < self.bytes.len()) {
            let plain = self.bytes.split_off(self.sealed);
            stream.write_slice(&plain);
            deflate(&plain, &mut self.bytes);
        }
        self.sealed = self.bytes.len();
    }
}

/// Appends whole deflate blocks that stand on their own.
fn deflate(plain: &[u8], out: &mut Vec<u8>) {
    if plain.len() < WORTH_DEFLATING {
        let length = plain.len() as u8;
        out.extend_from_slice(&[0, length, 0, !length, 0xff]);
        return out.extend_from_slice(plain);
    }
    DEFLATER.with_borrow_mut(|deflater| {
        // In pieces that the deflater takes whole, so that it is never left holding part of one.
        for piece in plain.chunks(16 * 1024) {
            let start = out.len();
            out.resize(start + piece.len() + piece.len() / 8 + 128, 0);
            let before = deflater.total_out();
            deflater
                .compress(piece, &mut out[start..], FlushCompress::Full)
                .expect("the stream is never finished");
            out.truncate(start + (deflater.total_out() - before) as usize);
        }
    });
}
