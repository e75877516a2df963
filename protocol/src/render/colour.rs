//! How roles and true colours look at each colour depth.
//!
//! The reader's background is unknown, so text keeps to middling tones that stand out on black and on white.

use crate::text::{Rgb, Role};
use crate::window::Colours;

pub(super) const RESET: &[u8] = b"\x1b[0m";

/// The 16 ANSI colours in their usual order. In a picture, each of these becomes exactly that colour.
pub const SIXTEEN: [Rgb; 16] = [
    Rgb(0, 0, 0),
    Rgb(170, 0, 0),
    Rgb(0, 170, 0),
    Rgb(170, 170, 0),
    Rgb(0, 0, 170),
    Rgb(170, 0, 170),
    Rgb(0, 170, 170),
    Rgb(170, 170, 170),
    Rgb(85, 85, 85),
    Rgb(255, 85, 85),
    Rgb(85, 255, 85),
    Rgb(255, 255, 85),
    Rgb(85, 85, 255),
    Rgb(255, 85, 255),
    Rgb(85, 255, 255),
    Rgb(255, 255, 255),
];

/// The escape that starts a role, which is empty for plain text.
pub(super) fn role_escape(role: Role, colours: Colours) -> &'static str {
    let [sixteen, palette, true_colour] = match role {
        Role::Plain => [""; 3],
        Role::Title => ["\x1b[1m"; 3],
        Role::Emphasis => ["\x1b[3m"; 3],
        Role::Address => ["\x1b[36m", "\x1b[38;5;67m", "\x1b[38;2;78;132;172m"],
        Role::Exit => ["\x1b[32m", "\x1b[38;5;65m", "\x1b[38;2;72;142;88m"],
        Role::Thing => ["\x1b[33m", "\x1b[38;5;130m", "\x1b[38;2;172;116;40m"],
        Role::Command => ["\x1b[36m", "\x1b[38;5;30m", "\x1b[38;2;40;140;136m"],
        Role::Faint | Role::Swelling(..=1) => ["\x1b[2m", "\x1b[38;5;244m", "\x1b[38;2;128;126;120m"],
        Role::Written => ["\x1b[3m", "\x1b[3;38;5;101m", "\x1b[3;38;2;152;122;80m"],
        Role::Presence => ["\x1b[35m", "\x1b[3;38;5;97m", "\x1b[3;38;2;144;112;180m"],
        Role::Warning | Role::Swelling(2) => ["\x1b[31m", "\x1b[38;5;167m", "\x1b[38;2;212;82;68m"],
        Role::Swelling(3) => ["\x1b[1;31m", "\x1b[1;38;5;196m", "\x1b[1;38;2;236;48;48m"],
        Role::Swelling(_) => ["\x1b[1;7;31m", "\x1b[1;7;38;5;196m", "\x1b[1;7;38;2;236;48;48m"],
    };
    match colours {
        Colours::None => "",
        Colours::Sixteen => sixteen,
        Colours::Palette => palette,
        Colours::True => true_colour,
    }
}

/// What a colour is put on. The value is the first of its ANSI codes.
#[derive(Clone, Copy)]
pub(super) enum Layer {
    Ink = 30,
    Ground = 40,
}

/// A colour as a client can be told it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tone {
    Ansi(u8),
    Indexed(u8),
    Exact(Rgb),
}

impl Tone {
    /// The nearest that `colours` has to `colour`.
    pub fn nearest(colour: Rgb, colours: Colours) -> Option<Self> {
        match colours {
            Colours::None => None,
            Colours::Sixteen => Some(Self::Ansi(ansi_index(colour))),
            Colours::Palette => Some(Self::Indexed(palette_index(colour))),
            Colours::True => Some(Self::Exact(colour)),
        }
    }

    /// The nearest that can be read on any background.
    pub fn legible(colour: Rgb, colours: Colours) -> Option<Self> {
        if colours != Colours::Sixteen {
            return Self::nearest(middling(colour), colours);
        }
        // Black and white each vanish on one background, and blue is lost on black.
        match ansi_index(colour) % 8 {
            0 | 7 => None,
            4 => Some(Self::Ansi(6)),
            hue => Some(Self::Ansi(hue)),
        }
    }

    pub fn write(self, layer: Layer, out: &mut Vec<u8>) {
        let first = layer as u8;
        let numbers: &[u8] = match self {
            Self::Ansi(index @ ..8) => &[first + index],
            Self::Ansi(index) => &[first + 52 + index],
            Self::Indexed(index) => &[first + 8, 5, index],
            Self::Exact(Rgb(red, green, blue)) => &[first + 8, 2, red, green, blue],
        };
        out.extend_from_slice(b"\x1b[");
        for &number in numbers {
            let text = [b'0' + number / 100, b'0' + number / 10 % 10, b'0' + number % 10, b';'];
            out.extend_from_slice(&text[usize::from(number < 100) + usize::from(number < 10)..]);
        }
        out.pop();
        out.push(b'm');
    }
}

/// `colour`, darkened or paled until it has a contrast of about 3 to 1 with both black and white.
fn middling(colour: Rgb) -> Rgb {
    const GAMMA: f32 = 2.2;
    let linear = [colour.0, colour.1, colour.2].map(|channel| (f32::from(channel) / 255.0).powf(GAMMA));
    let luminance = 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2];
    let wanted = luminance.clamp(0.13, 0.27);
    let [red, green, blue] = linear.map(|channel| {
        let moved = if wanted < luminance {
            channel * wanted / luminance
        } else {
            channel + (1.0 - channel) * (wanted - luminance) / (1.0 - luminance)
        };
        (moved.powf(GAMMA.recip()) * 255.0).round() as u8
    });
    Rgb(red, green, blue)
}

/// Chosen by hue: by distance, most muted colours would be the same grey.
fn ansi_index(Rgb(red, green, blue): Rgb) -> u8 {
    let (least, most) = (red.min(green).min(blue), red.max(green).max(blue));
    if most - least < 28 {
        return match most {
            ..45 => 0,
            45..128 => 8,
            128..213 => 7,
            _ => 15,
        };
    }
    let lit = |channel: u8| u8::from(channel > least.midpoint(most));
    lit(red) | lit(green) << 1 | lit(blue) << 2 | u8::from(most > 200) << 3
}

fn palette_index(Rgb(red, green, blue): Rgb) -> u8 {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let wanted = [red, green, blue];
    let error = |shown: [u8; 3]| -> u32 {
        shown.iter().zip(wanted).map(|(shown, wanted)| u32::from(shown.abs_diff(wanted)).pow(2)).sum()
    };
    let steps = wanted.map(|channel| if channel < 48 { 0 } else { (channel.max(75) - 35) / 40 });
    let mean = wanted.map(u16::from).iter().sum::<u16>() / 3;
    let grey = (mean.saturating_sub(3) / 10).min(23) as u8;
    if error([8 + 10 * grey; 3]) < error(steps.map(|step| LEVELS[usize::from(step)])) {
        232 + grey
    } else {
        16 + 36 * steps[0] + 6 * steps[1] + steps[2]
    }
}
