//! UTF-16, with or without its byte-order mark, to UTF-8. All else passes through.

use crate::format::read::error::{Place, ReadError, ReadErrorKind};
use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use std::io::{Chain, Cursor, Read};

const SNIFFED_BYTES: u64 = 256;

pub type Decoded<R> = DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>;

pub fn decode<R: Read>(mut source: R) -> Result<Decoded<R>, ReadError> {
    let mut start = Vec::new();
    source
        .by_ref()
        .take(SNIFFED_BYTES)
        .read_to_end(&mut start)
        .map_err(|error| Place::START.io_error(error))?;
    if start.starts_with(&[0xFF, 0xFE, 0, 0]) || start.starts_with(&[0, 0, 0xFE, 0xFF]) {
        return Err(Place::START.error(ReadErrorKind::Header, "this is UTF-32; save it as UTF-8"));
    }
    // Without a mark, UTF-16 shows in the zero beside each ASCII character.
    let wide = |unit: fn([u8; 2]) -> u16| {
        let units = start.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]));
        // U+3000, the wide space, is a `0` when read backwards.
        units.filter(|&unit| (1..0x80).contains(&unit) && unit != 0x30).count()
    };
    let (little, big) = (wide(u16::from_le_bytes), wide(u16::from_be_bytes));
    let encoding =
        (little.max(big) > 1 + start.len() / 32).then_some(if little > big { UTF_16LE } else { UTF_16BE });
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(encoding).bom_override(true).utf8_passthru(true).strip_bom(true);
    Ok(builder.build(Cursor::new(start).chain(source)))
}
