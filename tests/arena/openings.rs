//! Opening files, read and generated.

use std::path::Path;

use super::hall::{Hall, Run, WEAK, assert_holds, puppet};

/// The openings that a match finds in a file, by playing games that are drawn at once.
fn read(contents: &[u8], pairs: usize, flags: &str) -> Vec<String> {
    let hall = Hall::new();
    hall.write("o", contents);
    let flags = format!("--games {} --openings o --draw-after 1 --results r {flags}", 2 * pairs);
    hall.duel(WEAK, WEAK, &flags).text();
    let games = hall.games("r");
    games.iter().step_by(2).map(|game| game["moves"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn both_forms_are_read_as_people_save_them() {
    let utf16 = "\u{feff}h8i7\r\nf10\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    for contents in [
        b"h8i7\nf10".to_vec(),
        b"0,0, 1,-1\r\n\r\n-2,2\r\n".to_vec(),
        "\u{feff}# Two openings\r H8 I7 # near the centre\r-2, 2\r".into(),
        utf16.collect(),
    ] {
        assert_eq!(read(&contents, 3, ""), ["h8i7", "f10", "h8i7"]);
    }
}

#[test]
fn labels_and_comments_are_not_moves() {
    let list = b"#note\nh8i7\tshin-zukou\nf10\tM5#note\n0,0, -1,1\tM5\n";
    assert_eq!(read(list, 3, ""), ["h8i7", "f10", "h8g9"]);
}

#[test]
fn a_bad_opening_is_refused_with_its_line() {
    let hall = Hall::new();
    for (text, cause) in [
        ("h8\r\n\r\nh8h8", "o: line 3: h8 is occupied"),
        ("q3", "q3 is off the 15x15 board"),
        ("h8\nh8 -- i9", "o: line 2: move 2 is a pass"),
        ("0,0, 1", "line 1"),
        ("h8\n---", "line 2"),
        ("h8\n,,", "line 2"),
        ("a1a2b1b2c1c2d1d2e1", "ends the game"),
        ("# nothing\n", "no positions"),
    ] {
        hall.write("o", text);
        assert_holds(&hall.duel(WEAK, WEAK, "--openings o").refusal(), cause);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_shared_opening_files_are_read() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/public/openings");
    let files: Vec<_> = folder.read_dir().expect("../shared/data is there").collect();
    assert!(!files.is_empty());
    for file in files {
        let path = file.unwrap().path();
        let size = if path.to_string_lossy().ends_with("15.txt") { 15 } else { 20 };
        let first = read(&std::fs::read(&path).unwrap(), 1, &format!("--size {size}"));
        assert!(first[0].len() >= 2, "{}", path.display());
    }
}

#[test]
fn generated_openings_follow_the_seed_and_can_be_played() {
    let hall = Hall::new();
    let generate = |seed| {
        hall.wuzi(&format!("openings --count 5 --stones 3 --nodes 500 --rule renju --seed {seed}"))
            .text()
    };
    let list = generate(1);
    assert_eq!(list, generate(1));
    assert_ne!(list, generate(2));
    assert!(list.lines().all(|line| line.matches(char::is_alphabetic).count() == 3));
    assert_eq!(read(list.as_bytes(), 5, "--rule renju"), list.lines().collect::<Vec<_>>());
}

#[test]
fn a_small_board_runs_out_of_distinct_openings() {
    // Up to symmetry, a 5×5 board has six points.
    let flags = "openings --size 5 --stones 1 --nodes 20 --tolerance 60000 --seed 1 --count";
    assert_eq!(Hall::new().wuzi(&format!("{flags} 6")).text().lines().count(), 6);
    assert_holds(&Hall::new().wuzi(&format!("{flags} 7")).refusal(), "only 6 distinct openings");
}

#[test]
fn an_unbalanced_opening_is_never_printed() {
    // The search sees a third stone, which this evaluation always counts as a lead.
    let flags =
        "openings --count 1 --size 6 --stones 2 --nodes 1 --eval runs --tolerance 0 --seed 1";
    assert_holds(&Hall::new().wuzi(flags).refusal(), "only 0 balanced openings");
}

/// The first four stones of each game in a new or resumed file, when no openings are given.
fn unasked(hall: &Hall, command: &str, b: &str, file: &str) -> Vec<String> {
    let mut wuzi = hall.wuzi(&format!("{command} --draw-after 4 --results {file} --resume"));
    wuzi.args([puppet(WEAK), puppet(b)]).text();
    hall.games(file).iter().map(|game| game["moves"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn with_no_file_each_round_has_one_opening_in_shards_tournaments_and_resumed_runs() {
    let hall = Hall::new();
    let whole = unasked(&hall, "match --games 4", WEAK, "whole");
    assert!(whole[0] == whole[1] && whole[1] != whole[2] && whole[2] == whole[3], "{whole:?}");
    assert_eq!(unasked(&hall, "match --games 6 --shard 2/3", WEAK, "shard"), whole[2..]);
    // As if a release with other weights had played the first game.
    let first = String::from_iter(hall.read("whole").split_inclusive('\n').take(2));
    hall.write("part", first.replace(&whole[0], "a1c2e3g4"));
    assert_eq!(unasked(&hall, "match --games 2", WEAK, "part"), ["a1c2e3g4"; 2]);
    assert_eq!(hall.wuzi("results part shard").json()["games"], 4);
    assert_eq!(unasked(&hall, "tournament --games 1", WEAK, "all"), whole[..1]);
}

#[test]
fn a_baseline_engine_and_a_match_that_began_on_the_empty_board_stay_there() {
    let (hall, scripted) = (Hall::new(), "o15m15k15i15");
    assert_eq!(unasked(&hall, "match --games 1", "baseline:", "baseline"), [scripted]);
    unasked(&hall, "match --games 1 --empty-board", WEAK, "old");
    // The digest that the first releases stored.
    assert_holds(&hall.read("old"), r#""openings":"657eecdd3cb13d09""#);
    assert_eq!(unasked(&hall, "match --games 3", WEAK, "old"), [scripted; 3]);
}
