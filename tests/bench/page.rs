//! The page that every timed run writes.

use crate::project::{assert_has, assert_lacks, outcome, Project};
use std::fs;

crate::trials![
    a_quick_run_gets_a_ranking_and_a_heat_map_by_kind,
    verdicts_and_failures_are_on_it_even_if_nothing_was_timed,
    names_stay_text_and_links_lead_to_criterions_pages,
    a_filter_may_leave_gaps_or_only_a_yardstick,
];

/// Its text, from the path that the run printed last.
#[track_caller]
fn page(project: &Project, printed: &str) -> String {
    let path = project.path("target/outrun/report.html");
    assert!(printed.ends_with(&format!("Report: {}\n", path.display())), "{printed}");
    let html = fs::read_to_string(path).unwrap();
    assert_lacks(&html, &["<script", "src=", "href=\"http", "NaN", "inf\""]);
    html
}

#[track_caller]
fn assert_in_order(html: &str, wanted: &[&str]) {
    wanted
        .iter()
        .fold(html, |rest, words| rest.split_once(words).unwrap_or_else(|| panic!("{words}: {html}")).1);
}

fn a_quick_run_gets_a_ranking_and_a_heat_map_by_kind() {
    let project = Project::new();
    let printed = project.bench("--quick ^(scatter10|rooms|folds|maze-wide)/(queue|outsider)", &[]).unwrap();
    let html = page(&project, &printed);
    assert_in_order(
        &html,
        &[
            "class=\"answer\"",
            "outrun export",
            "<svg",
            "Worst ms",
            "<dt>queue",
            "<svg",
            "4 inputs of 600",
            "4 batches",
        ],
    );
    assert_in_order(
        &html,
        &["<svg", ">Open<", ">rooms<", ">Rough<", ">scatter10<", ">Mazes<", ">Corridors<", ">folds<"],
    );
    assert_has(&html, &[" cores, "]);
    let marked = Vec::from_iter(html.lines().filter(|line| line.starts_with("<tr class=\"marked\">")));
    assert!(marked.len() == 1 && marked[0].contains(">outsider<"), "{html}");
    assert_lacks(&html, &["<a ", "Failed", "baseline"]);
}

fn verdicts_and_failures_are_on_it_even_if_nothing_was_timed() {
    let project = Project::new();
    project.bench("--quick -s old hall/queue", &[]).unwrap();
    let printed = project.bench("--quick -b old hall/outsider", &[("FAULT", "slow")]).unwrap();
    assert_in_order(
        &page(&project, &printed),
        &["machine was busy", "Against the baseline old", "New / old", "What changed"],
    );

    let printed = project.bench("--quick hall/(queue|outsider)", &[("FAULT", "wrong")]).unwrap_err();
    assert_in_order(
        &page(&project, &printed),
        &["Failed", "outsider is wrong on hall", "Ranking", ">queue<"],
    );
    let printed = project.bench("--quick hall/outsider", &[("FAULT", "panic")]).unwrap_err();
    let html = page(&project, &printed);
    assert_has(&html, &["Nothing was timed", "only 20 columns fit"]);
    assert_lacks(&html, &["Ranking", "<svg"]);
}

fn names_stay_text_and_links_lead_to_criterions_pages() {
    let project = Project::new();
    fs::create_dir(project.path("grids")).unwrap();
    for name in ["hall.in", "a #1 & 100%.in"] {
        fs::write(project.path("grids").join(name), "1 2\nJF\n").unwrap();
    }
    let settings = [("BENCH_ROLE", "<script>alert(\"a name too long to show\")"), ("OUTRUN_GRIDS", "grids")];
    let mut command = project.command(None, &settings);
    command.args(["--bench", "--measurement-time=0.01", "--plotting-backend=plotters", "<script|hall/queue"]);
    let html = page(&project, &outcome(&mut command).unwrap());
    assert_has(&html, &["<title>&lt;script&gt;alert(&quot;a name", ">a #1 &amp; 100%<"]);
    assert_lacks(&html, &[">Open<"]);

    let links = Vec::from_iter(html.split("href=\"").skip(1).map(|rest| rest.split('"').next().unwrap()));
    assert!(links.len() == 3 && links.contains(&"../criterion/hall/report/index.html"), "{links:?}");
    for link in links {
        let path = percent_encoding::percent_decode_str(link).decode_utf8().unwrap();
        assert!(!link.contains('#') && project.path("target/outrun").join(&*path).is_file(), "{link}");
    }
    // Criterion's own links are not escaped.
    assert!(project.list("target/criterion").iter().all(|name| !name.contains(['#', '%'])));
}

fn a_filter_may_leave_gaps_or_only_a_yardstick() {
    let project = Project::new();
    let html = page(&project, &project.bench("--quick ^(hall/queue|open/tiles)", &[]).unwrap());
    assert_in_order(&html, &["did not run on every input: tiles, queue", "<svg"]);
    let html = page(&project, &project.bench("--quick hall/.parse", &[]).unwrap());
    assert!(html.contains("(parse only)") && !html.contains("<svg"), "{html}");
}
