//! `wuzi train run`, `sprt` and `tune`, at toy size.

use std::fs;
use std::path::{Path, PathBuf};

use super::{assert_refused, succeeds, wuzi};

const TOY: &str =
    "--games 25 --nodes 50 --deep-nodes 100 --epochs 1 --test-games 6 --test-nodes 100";

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

fn folder_with_weights() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, file) in
        [("old", "network-v1"), ("start", "network-v4"), ("patterns", "patterns-v1")]
    {
        fs::copy(sample(&format!("{file}.weights")), folder.path().join(name)).unwrap();
    }
    folder
}

fn games_in(folder: &Path, file: &str) -> serde_json::Value {
    let row = succeeds(folder, &format!("train stats --json {file}"));
    serde_json::from_str::<serde_json::Value>(&row).unwrap()["games"].take()
}

#[test]
fn a_stopped_generation_keeps_its_recipe_and_new_flags_go_to_the_next() {
    let folder = folder_with_weights();
    let (run, path) =
        (|words: &str| succeeds(folder.path(), words), |name| folder.path().join(name));
    let said = run(&format!("train run r --from start --generations 1 --threads 1 {TOY}"));
    assert!(said.contains("6 games") && said.contains("the best weights are"), "{said}");
    assert_eq!(run("train run r --generations 1"), said);

    // As a kill within the renju games leaves it.
    let (weights, games) =
        (fs::read(path("r/1/network.weights")).unwrap(), path("r/1/renju-15.games"));
    for name in ["verdict.json", "results.jsonl", "network.weights", "caro-15.games"] {
        fs::remove_file(path("r/1").join(name)).unwrap();
    }
    let whole = fs::read(&games).unwrap();
    fs::write(&games, &whole[..whole.len() - 1]).unwrap();
    let changed = TOY.replace("--games 25 --nodes 50", "--games 50 --nodes 30");
    run(&format!("train run r --generations 2 --threads 1 {changed}"));
    assert!(fs::read(path("r/1/network.weights")).unwrap() == weights);
    assert_eq!(
        ["r/1/renju-15.games", "r/2/renju-15.games"].map(|file| games_in(folder.path(), file)),
        [8, 15]
    );
}

/// The sample's first generation was rejected, and its second was stopped within the test.
#[test]
fn a_folder_from_before_recipes_were_stored_goes_on_and_meets_the_winner() {
    for (accepted, winner) in [("false", "start"), ("true", "old")] {
        let folder = folder_with_weights();
        let path = |name: &str| folder.path().join(name);
        for name in ["1/verdict.json", "2/openings.txt", "2/results.jsonl"] {
            let (text, copy) =
                (fs::read_to_string(sample("run-v1").join(name)).unwrap(), path("r").join(name));
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            fs::write(
                copy,
                text.replace("\"accepted\": false", &format!("\"accepted\": {accepted}")),
            )
            .unwrap();
        }
        for (from, to) in [("start", "start"), ("old", "1/network"), ("start", "2/network")] {
            fs::copy(path(from), path(&format!("r/{to}.weights"))).unwrap();
        }
        let begun = fs::read_to_string(path("r/2/results.jsonl")).unwrap();
        let said =
            succeeds(folder.path(), &format!("train run r --from start --generations 2 {TOY}"));
        assert_eq!(said.matches("150 nodes a move, 6 games").count(), 2, "{said}");
        assert!(fs::read_to_string(path("r/2/results.jsonl")).unwrap().starts_with(&begun));
        assert!(fs::read(path("r/2/rival.weights")).unwrap() == fs::read(path(winner)).unwrap());
        assert_refused(folder.path(), "train run r --from old", "other weights");
    }
}

#[test]
fn bad_arguments_are_refused_before_any_games() {
    let folder = folder_with_weights();
    fs::write(folder.path().join("text"), "no moves").unwrap();
    for (flags, cause) in [
        ("--seed 2", "give --from"),
        ("--from text", "not a wuzi weights file"),
        ("--from patterns", "not a network's"),
        ("--from start --hold-out text", "line 1"),
        ("--from start --extra text", "not a wuzi self-play file"),
        ("--from start --rate 0", "above 0"),
    ] {
        assert_refused(folder.path(), &format!("train run r {flags}"), cause);
        assert!(!folder.path().join("r").exists());
    }
}

#[test]
fn a_test_goes_on_only_while_its_players_files_are_the_same() {
    let folder = folder_with_weights();
    let test = || {
        let player = |flags| format!("'{}' {flags}", crate::WUZI);
        let mut command = crate::binary();
        command.args(["sprt", &player("--level 1"), &player("--weights=start")]);
        command.args("--size 11 --games 6 --nodes 100".split(' ')).current_dir(folder.path());
        assert_eq!(command.output().unwrap().status.code(), Some(3));
        fs::read_dir(folder.path().join("sprt")).unwrap().count()
    };
    assert_eq!([test(), test()], [1, 1]);
    fs::copy(folder.path().join("old"), folder.path().join("start")).unwrap();
    assert_eq!(test(), 2);
}

#[test]
fn tuning_moves_a_ruinous_number_and_is_not_done_twice() {
    let folder = folder_with_weights();
    fs::write(folder.path().join("openings"), "f6g7g5e7\nc3e4d6f6\nf6f7h6g8\ne5f4g5d7\n").unwrap();
    // One player has no correction, and the other so much that it drowns the value.
    let command = "tune openings move_correction=20000:20000 --games 24 --nodes 200 --size 11 --weights start --concurrency 1";
    let said = succeeds(folder.path(), command);
    let last = said.lines().last().unwrap();
    let tuned: i32 = last.strip_prefix("24 games: move_correction=").unwrap().parse().unwrap();
    assert!(tuned < 20_000, "{said}");
    assert_eq!(succeeds(folder.path(), command), format!("{last}\n"));
    assert!(!wuzi(folder.path(), "tune openings no_such=1:1").status.success());
}
