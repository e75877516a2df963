//! Text as people's editors save it.

/// The text in `bytes`, with plain line endings and no mark. Bytes that are no text become U+FFFD.
pub fn decoded(bytes: &[u8]) -> String {
    // Notepad and PowerShell write UTF-16, which shows by its mark or by the zero in an ASCII first letter.
    let wide = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&Vec::from_iter(bytes.as_chunks().0.iter().copied().map(unit)))
    };
    let text = match bytes {
        [0xff, 0xfe, ..] | [_, 0, ..] => wide(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, _, ..] => wide(u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes).into_owned(),
    };
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\u{1a}', '\0']);
    text.replace("\r\n", "\n").replace('\r', "\n")
}
