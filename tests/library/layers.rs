//! The grid as words, against the grid as cells.

use outrun::{Format, Grid, Layer, Position, Sketch, Workload};

fn cells(grid: &Grid, layer: Layer) -> Vec<Position> {
    match layer {
        Layer::Floor => Sketch::of(grid).positions().filter(|&at| grid.is_floor(at)).collect(),
        Layer::Hazards => grid.hazards().collect(),
        _ => grid.exits().collect(),
    }
}

#[test]
fn rows_and_blocks_hold_each_layers_cells_where_the_docs_say_and_nothing_else() {
    let sides = [1, 2, 7, 8, 9, 56, 57, 63, 64, 65, 120, 128, 129, 200];
    for (rows, cols) in [2, 8, 9, 23].into_iter().flat_map(|rows| sides.map(|cols| (rows, cols))) {
        for (name, format) in
            [("inferno", Format::BOJ4179), ("open", Format::BOJ4179), ("flood", Format::BOJ3055)]
        {
            let grid = Workload::named(name).unwrap().generate(rows, cols, 3, format).unwrap();
            for layer in [Layer::Floor, Layer::Hazards, Layer::Exits] {
                let (width, across) = (cols.div_ceil(64), cols.div_ceil(8) + 2);
                let (mut in_rows, mut in_blocks) =
                    (vec![0u64; rows * width], vec![0u64; (rows.div_ceil(8) + 2) * across]);
                for Position { row, col } in cells(&grid, layer) {
                    in_rows[row * width + col / 64] |= 1 << (col % 64);
                    in_blocks[(row / 8 + 1) * across + col / 8 + 1] |= 1 << (col % 8 * 8 + row % 8);
                }
                let found = (grid.row_words(layer), grid.block_words(layer));
                assert_eq!(found, (in_rows, in_blocks), "{layer:?} of {name} at {rows}x{cols}");
            }
        }
    }
}
