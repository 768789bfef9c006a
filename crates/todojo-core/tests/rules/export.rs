use serde_json::json;
use todojo_core::export::{ExportFormat, render};

use crate::world::*;

fn exported(titles: &[&str], format: ExportFormat) -> String {
    let mut world = World::new();
    world.call("create_task_plan", json!({"title": "Plan", "tasks": titles.iter().map(|title| json!({"title": title})).collect::<Vec<_>>()}));
    world.live(65_000).on("complete_task", 1);
    render(&world.view(), &world.plan(), format)
}

#[test]
fn text_stays_text_in_a_spreadsheet() {
    let csv = exported(&["=1+1", "@SUM(A1)", "-2", "+3", "a;\"b\",c\nd\u{1b}"], ExportFormat::Csv);
    let rows: Vec<_> = csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap).collect();
    assert_eq!(
        rows.iter().map(|row| &row[1]).collect::<Vec<_>>(),
        ["'=1+1", "'@SUM(A1)", "'-2", "'+3", "a;\"b\",c\nd "]
    );
    assert_eq!((&rows[0][6], &rows[1][6]), ("65000", ""));
}

#[test]
fn text_stays_text_in_markdown() {
    let page = exported(&["<img src=x>", "[a](b)\n# c"], ExportFormat::Markdown);
    assert_eq!(
        page,
        "# Plan\n\n1/2 done, 1:05 of work\n\n- [x] T1 \\<img src=x\\> (1:05)\n- [ ] T2 \\[a\\](b) \\# c\n"
    );
}
