enum Layer {
    Floor,
    Hazards,
    Exits,
}

/// Bands of 8 rows with a byte for each column, in a frame of wall 8 cells thick.
struct Grid {
    size: (usize, usize),
    /// The floor and the hazards.
    planes: [Vec<u8>; 2],
    /// The cells that are none of wall, floor and hazard.
    rare: Vec<(u8, Position)>,
}

impl Grid {
    /// Packs each row as it comes, so that the text is never kept.
    fn read(lines: &mut impl Iterator<Item = String>) -> Option<Grid> {
        let header = lines.next()?;
        let mut sides = header.split_whitespace().map(str::parse);
        let HEADER = (sides.next()?.ok()?, sides.next()?.ok()?);
        let (mut floor, mut hazards, mut rare) = (Vec::new(), Vec::new(), Vec::new());
        for row in 0..rows {
            let line = lines.next()?;
            let text = Some(line.trim().as_bytes()).filter(|text| text.len() == cols)?;
            let (width, bit) = ((cols + 7) / 8 * 8 + 16, 1 << (row % 8));
            let start = (row / 8 + 1) * width + 8;
            floor.resize((row / 8 + 3) * width, 0);
            hazards.resize(floor.len(), 0);
            for (column, &c) in floor[start..].iter_mut().zip(text) {
                *column |= if IS_FLOOR { bit } else { 0 };
            }
            for (column, &c) in hazards[start..].iter_mut().zip(text) {
                *column |= if c == HAZARD { bit } else { 0 };
            }
            let is_rare = |&c: &u8| (c != WALL) & (c != FLOOR) & (c != HAZARD);
            if text.iter().fold(0, |any, c| any | u8::from(is_rare(c))) != 0 {
                let cols = (0..cols).filter(|&col| is_rare(&text[col]));
                rare.extend(cols.map(|col| (text[col], Position { row, col })));
            }
        }
        rare.sort_by_key(|cell| cell.0 != RUNNER);
        let is_whole = rare.iter().map(|cell| cell.0).eq(RARE_CELLS);
        let (size, planes) = ((rows, cols), [floor, hazards]);
        is_whole.then_some(Grid { size, planes, rare })
    }
    fn rows(&self) -> usize {
        self.size.0
    }
    fn cols(&self) -> usize {
        self.size.1
    }
    fn runner(&self) -> Position {
        self.rare[0].1
    }
    fn byte(&self, row: usize, col: usize) -> usize {
        (row / 8 + 1) * ((self.cols() + 7) / 8 * 8 + 16) + col + 8
    }
    fn block_words(&self, layer: Layer) -> Vec<u64> {
        let word = |b: &[u8]| u64::from_le_bytes([b[0], b[1], b[2], b[3], b[4], b[5], b[6], b[7]]);
        if let Some(plane) = self.planes.get(layer as usize) {
            return plane.chunks_exact(8).map(word).collect();
        }
        let mut exits = vec![0; self.planes[0].len() / 8];
        for Position { row, col } in self.exits() {
            exits[self.byte(row, col) / 8] |= 1 << (col % 8 * 8 + row % 8);
        }
        exits
    }
    // EXITS
}
