//! An export's first line, whose checksum tells an export as it was written from one that its user has edited.

pub const START: &str = "// outrun export ";
const BEFORE_CHECKSUM: &str = ", checksum ";

/// `command` writes this export, and `whose` says what the version and the licence are of.
pub fn titled(command: &str, whose: &str, body: &str) -> String {
    let start = format!("// {command} ({whose}{}, MIT OR Apache-2.0", env!("CARGO_PKG_VERSION"));
    with_checksum(&start, body)
}

fn with_checksum(start: &str, body: &str) -> String {
    // An editor or git may change the line ends, and that is no edit.
    let checksum = crc32fast::hash(format!("{start}{body}").replace("\r\n", "\n").as_bytes());
    format!("{start}{BEFORE_CHECKSUM}{checksum:08x})\n{body}")
}

pub fn is_unedited(text: &str) -> bool {
    let Some((title, body)) = text.split_once('\n') else { return false };
    let start = title.rsplit_once(BEFORE_CHECKSUM).map(|parts| parts.0);
    start.is_some_and(|start| with_checksum(start, body).lines().next() == Some(title.trim_end()))
}
