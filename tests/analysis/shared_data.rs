//! Other programs' files, from `../shared/data`.

use wuzi::record::{Format, Reader};
use wuzi::{Origin, Point};

use super::*;

fn files(folder: &str) -> Vec<(String, String)> {
    let entries = std::fs::read_dir(in_checkout("../shared/data").join(folder))
        .expect("../shared/data is there");
    let paths = entries.map(|entry| entry.unwrap().path().to_str().unwrap().to_owned());
    let with_text = |path: String| {
        let text = String::from_utf8_lossy(&std::fs::read(&path).unwrap()).into_owned();
        (path, text)
    };
    let files: Vec<_> = paths.map(with_text).collect();
    assert!(!files.is_empty(), "{folder} is empty");
    files
}

fn stones(args: &[&str]) -> Vec<Vec<i64>> {
    let record = printed(&[&["convert", "--to", "json"], args].concat());
    serde_json::from_value(json_lines(&record)[0]["moves"].clone()).unwrap()
}

fn numbers(line: &str) -> Option<Vec<i64>> {
    line.split(',').map(|field| field.trim().parse().ok()).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn psq_files_load_with_the_right_stones() {
    for (path, text) in files("public/psq") {
        let moves = text.lines().filter_map(numbers).filter(|fields| fields.len() == 3);
        let expected: Vec<_> = moves.map(|fields| vec![fields[0] - 1, fields[1] - 1]).collect();
        assert_eq!(stones(&[&path]), expected, "{path}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn sgf_files_load_with_the_right_stones() {
    for (path, text) in files("public/sgf") {
        for (number, game) in (1..).zip(text.split("\n\n").filter(|game| game.contains(";B["))) {
            let nodes = game.split(')').next().unwrap().split(';');
            let moves = nodes.filter(|node| node.starts_with("B[") || node.starts_with("W["));
            let point = |node: &str| node[2..4].bytes().map(|c| i64::from(c - b'a')).collect();
            let expected: Vec<Vec<i64>> = moves.map(point).collect();
            assert_eq!(stones(&[&path, "--game", &number.to_string()]), expected, "{path}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn openings_load_with_the_right_stones() {
    for (path, text) in files("public/openings") {
        let size = if path.ends_with("15.txt") { 15 } else { 20 };
        for (number, line) in (1..).zip(text.lines().filter(|line| !line.trim().is_empty())) {
            let args = [&path, "--game", &number.to_string(), "--size", &size.to_string()];
            if let Some(offsets) = numbers(line) {
                let expected: Vec<i64> = offsets.iter().map(|offset| offset + size / 2).collect();
                assert_eq!(stones(&args).concat(), expected, "{path}");
            } else {
                assert_eq!(printed(&[&["convert"], &args[..]].concat()).trim(), line);
            }
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn listed_files_give_their_games_nodes_and_main_line_or_are_refused() {
    let folder = in_checkout("../shared/data/public");
    let list = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    for row in list.lines().map(|line| line.split('\t').collect::<Vec<_>>()) {
        let [file, format, _, rule, games, nodes, main_line, _] = row[..] else {
            panic!("{row:?}")
        };
        let path = folder.join(file);
        let path = path.to_str().unwrap();
        let origin = match format {
            "lib" | "sgf" | "pos-binary" => Origin::Top,
            "playok" | "rif" | "ccgc" => Origin::Bottom,
            _ => {
                let cure = if format == "db" { "book import" } else { "wuzi reads pos strings" };
                assert!(refusal(&["convert", path]).contains(cure), "{file}");
                continue;
            }
        };
        let reader = Reader::from_bytes(std::fs::read(path).unwrap()).unwrap().origin(origin);
        let mut records = Vec::from_iter(reader.records().map(|record| record.expect(file)));
        assert_eq!(records.len().to_string(), games, "{file}");
        let record = &mut records[0];
        let name = |&(point, _): &(Point, _)| origin.convert(point, 15).to_string();
        let moves: String = record.game().stones().iter().map(name).collect();
        assert!(moves.starts_with(main_line), "{file}: {moves}");
        assert!(rule == "-" || record.game().rule().to_string() == rule, "{file}");
        assert_eq!(record.warnings().count(), 0, "{file}");
        for format in [Format::Sgf, Format::Json, Format::Lib] {
            let bytes = record.to_bytes(format, origin).unwrap();
            let mut again = Reader::from_bytes(bytes).unwrap().records().next().unwrap().unwrap();
            let may_differ = !record.left_out(format).is_empty();
            assert!(again == *record || may_differ, "{file} {format:?}");
            again.go_to("", origin).unwrap();
            let count: usize = again.branches().map(|branch| branch.size).sum();
            assert_eq!(count.to_string(), nodes, "{file} {format:?}");
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn no_result_contradicts_a_sample_of_the_labelled_positions() {
    let scratch = Scratch::new();
    let proofs = scratch.path("proofs");
    for (path, text) in [files("made"), files("public/puzzles")].concat() {
        let rows: Vec<Vec<&str>> = text.lines().map(|line| line.split('\t').collect()).collect();
        let decided = rows.iter().filter(|row| matches!(row.get(1), Some(&("win" | "loss"))));
        let rows: Vec<_> = decided.step_by(7).take(12).collect();
        let name = Path::new(&path).file_name().unwrap().to_str().unwrap();
        let rule = ["freestyle", "standard", "renju"].into_iter().find(|rule| name.contains(rule));
        let Some(rule) = rule.filter(|_| !rows.is_empty()) else { continue };
        let input: String = rows.iter().map(|row| format!("{}\n", row[0])).collect();
        let args = ["solve", "-", "--json", "--rule", rule, "--nodes", "50000", "--proof", &proofs];
        let answers = json_lines(str::from_utf8(&run(&args, &input).stdout).unwrap());
        assert_eq!(answers.len(), rows.len());
        for (row, answer) in rows.iter().zip(&answers) {
            assert!(answer["result"] == row[1] || answer["result"] == "unknown", "{row:?}");
        }
        let proved = answers.iter().filter(|answer| answer["result"] != "unknown").count();
        assert_eq!(printed(&["verify", &proofs]).lines().count(), proved);
    }
}
