//! A named file, or else the standard streams.

use crate::export::title;
use anyhow::{Context, Result};
use outrun::internal::files::{check_replaceable, fill_buffered, replace};
use outrun::{Cell, Format, Reader};
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, Write};
use std::path::Path;

/// The path, unless it is `-`, which stands for a standard stream.
pub fn named(path: Option<&Path>) -> Option<&Path> {
    path.filter(|path| path.as_os_str() != "-")
}

/// An input, and what to call it in messages.
pub fn open(path: Option<&Path>) -> Result<(Box<dyn Read>, String)> {
    match named(path) {
        None => Ok((Box::new(io::stdin().lock()), "standard input".to_owned())),
        Some(path) => {
            let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
            Ok((Box::new(file), path.display().to_string()))
        }
    }
}

/// What a command writes, and so all that it may replace.
#[derive(Clone, Copy)]
pub enum Kind {
    Input,
    Export,
    Png,
    Gif,
}

impl Kind {
    /// Learns now, and not after the work, if `path` cannot be written.
    pub fn check(self, path: Option<&Path>) -> Result<()> {
        let Some(path) = named(path) else { return Ok(()) };
        let starts_with = |start: &'static [u8]| {
            move |file| {
                BufReader::new(file).bytes().map_while(Result::ok).take(start.len()).eq(start.iter().copied())
            }
        };
        Ok(match self {
            Kind::Input => check_replaceable(path, "a judge's input", is_only_an_input),
            Kind::Export => {
                check_replaceable(path, "an export", has_an_exports_title)?;
                let is_unedited = |file| io::read_to_string(file).is_ok_and(|text| title::is_unedited(&text));
                check_replaceable(path, "as `export` wrote it, and may hold your edits", is_unedited)
            }
            Kind::Png => check_replaceable(path, "a PNG", starts_with(b"\x89PNG")),
            Kind::Gif => check_replaceable(path, "a GIF", starts_with(b"GIF8")),
        }?)
    }
}

/// An editor may have put a byte-order mark before it, or saved it as UTF-16.
fn has_an_exports_title(file: File) -> bool {
    let mut start = Vec::new();
    file.take(100).read_to_end(&mut start).is_ok()
        && encoding_rs::UTF_8.decode(&start).0.starts_with(title::START)
}

/// The reader alone would forgive a whole program that has a grid in its comments.
fn is_only_an_input(mut file: File) -> bool {
    let cells = [Cell::Wall, Cell::Floor, Cell::Runner, Cell::Hazard, Cell::Den];
    let mut is_plain: [bool; 256] = std::array::from_fn(|byte| b"0123456789 \t\r\n".contains(&(byte as u8)));
    for format in Format::all() {
        cells.iter().for_each(|&cell| is_plain[format.symbol(cell) as usize] = true);
    }
    BufReader::new(&file).bytes().all(|byte| byte.is_ok_and(|byte| is_plain[usize::from(byte)]))
        && file.rewind().is_ok()
        && Reader::new(file, None).is_ok_and(|mut grids| grids.all(|grid| grid.is_ok()))
}

pub fn write_to(path: Option<&Path>, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    match named(path) {
        Some(path) => Ok(replace(path, fill)?),
        None => fill_buffered(io::stdout().lock(), fill).context("cannot write to standard output"),
    }
}
