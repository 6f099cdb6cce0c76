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
    // ASCII in UTF-16 has a zero in every second byte.
    let mostly_zero =
        |offset| start.iter().skip(offset).step_by(2).filter(|&&byte| byte == 0).count() > start.len() / 8;
    let encoding = match (mostly_zero(0), mostly_zero(1)) {
        (true, false) => Some(UTF_16BE),
        (false, true) => Some(UTF_16LE),
        _ => None,
    };
    let mut builder = DecodeReaderBytesBuilder::new();
    builder.encoding(encoding).bom_override(true).utf8_passthru(true).strip_bom(true);
    Ok(builder.build(Cursor::new(start).chain(source)))
}
