fn answer(grid: &Grid) -> String {
    let minutes = SOLVER.solve(grid).map(|escape| escape.minutes.to_string());
    minutes.unwrap_or_else(|| "NO_ESCAPE".to_owned())
}
