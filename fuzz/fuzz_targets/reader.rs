//! No input makes the reader panic, and what it accepts survives a round trip.

#![no_main]

use libfuzzer_sys::fuzz_target;
use outrun::{Format, Grid, ReadError, Reader};

fn read(text: &[u8], format: Option<Format>) -> Result<(Vec<Grid>, Format), ReadError> {
    let mut reader = Reader::new(text, format)?;
    Ok((reader.by_ref().collect::<Result<_, _>>()?, reader.format()))
}

fuzz_target!(|text: &[u8]| {
    for given in Format::all().iter().copied().map(Some).chain([None]) {
        match read(text, given) {
            Ok((grids, format)) => {
                let mut clean = Vec::new();
                format.write(&grids, &mut clean).unwrap();
                assert_eq!(read(&clean, None).unwrap(), (grids.clone(), format));
                assert_eq!(read(text, Some(format)).unwrap(), (grids, format));
            }
            Err(error) => assert!(error.line() > 0 && error.column() > 0, "{error}"),
        }
    }
});
