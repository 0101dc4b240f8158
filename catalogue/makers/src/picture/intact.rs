//! What can be told of a picture's file without decoding it: that all of it is there.

use image::ImageFormat;

fn number<const N: usize>(bytes: &[u8], at: usize) -> Option<[u8; N]> {
    bytes.get(at..)?.first_chunk().copied()
}

fn cut_short(bytes: &[u8]) -> String {
    format!("it is cut short at byte {}", bytes.len())
}

/// Each chunk has a length, a name, data and a checksum, and the last is `IEND`.
fn png(bytes: &[u8]) -> Result<(), String> {
    let mut at = 8;
    loop {
        let length = number(bytes, at).map(u32::from_be_bytes).ok_or_else(|| cut_short(bytes))?;
        let end = (at + 8).saturating_add(length as usize);
        let sum = number(bytes, end).map(u32::from_be_bytes).ok_or_else(|| cut_short(bytes))?;
        if crc32fast::hash(&bytes[at + 4..end]) != sum {
            return Err(format!("the checksum of the chunk at byte {at} is wrong"));
        } else if &bytes[at + 4..at + 8] == b"IEND" {
            return Ok(());
        }
        at = end + 4;
    }
}

/// Markers lead to one that ends the image. Most have a length, which may step over a thumbnail with an end of its own.
fn jpeg(bytes: &[u8]) -> Result<(), String> {
    let mut at = 2;
    loop {
        match number(bytes, at).ok_or_else(|| cut_short(bytes))? {
            [0xff, 0xd9] => return Ok(()),
            [0xff, 0xc0..=0xcf | 0xda..=0xfe] => {
                let length = number(bytes, at + 2).ok_or_else(|| cut_short(bytes))?;
                at += 2 + usize::from(u16::from_be_bytes(length));
            }
            [0xff, 0x02..=0xbf] => return Err(format!("there is a false marker at byte {at}")),
            _ => at += 1,
        }
    }
}

/// Only the first frame is used, so the blocks are followed to the end of that.
fn gif(bytes: &[u8]) -> Option<()> {
    let palette =
        |at: usize| bytes.get(at).map(|flags| if flags & 0x80 == 0 { 0 } else { 6 << (flags & 7) });
    let mut at = 13 + palette(10)?;
    loop {
        let is_frame = *bytes.get(at)? == 0x2c;
        at += if is_frame { 11 + palette(at + 9)? } else { 2 };
        while *bytes.get(at)? > 0 {
            at += 1 + usize::from(bytes[at]);
        }
        at += 1;
        if is_frame {
            return Some(());
        }
    }
}

/// The fault, if there is one.
pub fn check(bytes: &[u8], format: ImageFormat) -> Result<(), String> {
    let holds = |at, more| {
        number(bytes, at)
            .is_some_and(|size| u32::from_le_bytes(size) as usize + more <= bytes.len())
    };
    let is_whole = match format {
        ImageFormat::Png => return png(bytes),
        ImageFormat::Jpeg => return jpeg(bytes),
        ImageFormat::Gif => gif(bytes).is_some(),
        ImageFormat::WebP => holds(4, 8),
        _ => holds(2, 0),
    };
    if is_whole { Ok(()) } else { Err(cut_short(bytes)) }
}
