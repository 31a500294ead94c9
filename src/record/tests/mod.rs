//! Every format read as it is really saved, and written back.

mod charsets;
mod collections;
mod edits;
mod libraries;
mod links;
mod plain;
mod playok;
mod properties;
mod psq;
mod sgf_files;
mod trees;

use super::*;
use crate::game::samples::points;
use crate::game::{Rule, pos_string};

const PSQ: &str = "Piskvorky 20x20, 11:11, 0\n8,8,0\n9,9,120\n7,20,5\n";
const PLAYOK: &str = "[Black \"first\"]\n[White \"second\"]\n[GameType \"61,15\"]\n\n\
                      1. h8 i9 2. g7 black 3. j10 f6 1-0\n";

fn games(text: &str) -> Vec<Result<Record, RecordError>> {
    Reader::from_text(text).records().collect()
}

fn read(text: &str) -> Record {
    text.parse().expect(text)
}

fn moves(text: &str) -> String {
    pos_string(read(text).game().moves())
}

/// The stones in order and then the side to move, with Black as `X`. There must be no warning.
fn position(text: &str) -> String {
    let Record { line: Line { game, .. }, warnings, .. } = read(text);
    assert_eq!(warnings, [], "{text}");
    let mark = |color: Color| ["X", "O"][color.index()];
    let stones = game.stones().iter().map(|&(point, color)| format!("{}{point} ", mark(color)));
    stones.collect::<String>() + mark(game.to_move())
}

/// A record's SGF on one line, without the header.
fn sgf(record: &Record) -> String {
    let text = record.to_text(Format::Sgf).unwrap().replace("\n;", ";").replace("\n(", "(");
    text.split_once("SZ[15]").unwrap().1.trim_end().strip_suffix(')').unwrap().to_owned()
}

/// The main line, with its rows counted from the bottom.
fn from_below(record: &Record) -> String {
    record.game().moves().map(|point| Origin::Bottom.on(record.game().size()).of(point)).collect()
}

fn warning(text: &str) -> String {
    read(text).warnings().next().expect(text).to_string()
}

fn fault(text: &str) -> String {
    games(text).into_iter().find_map(Result::err).expect(text).to_string()
}

#[test]
fn the_users_rule_overrides_the_files_but_the_size_must_agree() {
    let reader = || Reader::from_text("(;SZ[15]RU[4];B[hh])");
    let rule = |reader: Reader| reader.only_record().map(|record| record.game().rule());
    assert_eq!(rule(reader()), Ok(Rule::Renju));
    assert_eq!(rule(reader().size(15).rule(Rule::Caro)), Ok(Rule::Caro));
    assert!(rule(reader().size(20)).is_err());
    assert!(rule(Reader::from_text("0,0").size(usize::MAX)).is_err());
}

#[test]
fn parsing_takes_exactly_one_game() {
    let refusal = |text: &str| text.parse::<Record>().unwrap_err().to_string();
    assert!(refusal("\n").contains("no game"));
    assert!(refusal("h8i9\nh8h9").contains("several games"));
}

#[test]
fn a_broken_file_gets_the_place_and_the_cause() {
    for (text, message) in [
        ("h8\nh8i9h8", "line 2: move 3 (h8): h8 is occupied"),
        ("h8 i", "line 1: move 2: expected a point such as h8, but found \"i\""),
        ("1. h8 2. i9 4. g7", "move 3: the number \"4\" is out of place"),
        ("h8i9\n---", "line 2: there is no move in"),
        ("#REF!,0, 1,1\n0,0", "line 1: move 1: expected a point"),
        ("t20", "t20 is off the 15x15 board"),
        ("a1a2b1b2c1c2d1d2e1e2", "move 10 (e2): the game is over"),
        ("0,0, 1", "move 2 has a dx but no dy"),
        ("0,0, 8,0", "the offset 8,0 is off the 15x15 board"),
        ("(;B[hh]\n;W[i])", "line 2: W: \"i\" is not a point"),
        ("(;B[hh]\n;W[ii]", "line 2: the file ends before"),
        ("(;B[hh]C[good;W[ii];B[jj])", "line 1: a value has no closing ]"),
        ("(;B[hh]);W[ii])", "moves follow the game's closing )"),
        ("(;GM[3])", "game type \"3\" is not gomoku"),
        ("(;SZ[99])", "board size 99"),
        ("Piskvorky 15x20, 0", "not a square"),
        (&format!("{PSQ}7,1"), "the file ends inside its last move"),
        (&format!("{PSQ}oops\n1,1,0"), "line 6: a move follows \"oops\""),
        (&format!("{PSQ}0,1,0"), "line 5: 0,1 is off the 20x20 board"),
        (&PLAYOK.replace("j10", "10j"), "line 5: move 4"),
        (r#"{"version":3,"moves":[]}"#, "version 3"),
    ] {
        assert!(fault(text).contains(message), "{text}: {}", fault(text));
    }
}

#[test]
fn setup_stones_and_passes_survive_a_round_trip() {
    for text in ["(;AB[aa][bb][cc]AW[dd]PL[B];B[ee];B[ff]C[again];W[])", "(;W[aa])", "(;PL[W])"] {
        let record = read(text);
        assert_eq!(read(&record.to_text(Format::Sgf).unwrap()), record);
        assert_eq!(read(&record.to_text(Format::Json).unwrap()), record);
    }
}

#[test]
fn names_and_labels_are_escaped_in_svg() {
    let svg = svg::write(&read("(;PB[<script>&\u{1}];B[hh]LB[aa:<a>])"), svg::Style::default());
    assert!(svg.contains("&lt;script&gt;&amp;") && !svg.contains(['\u{1}']));
    assert!(svg.contains(">&lt;a&gt;<"));
}

#[test]
fn an_svg_has_star_points_and_the_marks_that_are_on_its_board() {
    let draw = |sgf| svg::write(&read(sgf), svg::Style::default());
    let strokes = |sgf| draw(sgf).matches(r#"fill="none""#).count();
    assert_eq!(["(;SZ[6])", "(;SZ[7])", "(;SZ[15])", "(;SZ[20])"].map(strokes), [0, 1, 5, 4]);
    assert_eq!(strokes("(;SZ[6];B[aa]TR[aa]CR[ba:bb]SQ[ff:zz]MA[?]LB[zz:x])"), 4);
    let number = r##""#fff">1<"##;
    assert!(draw("(;B[aa])").contains(number) && !draw("(;B[aa]TR[aa])").contains(number));
}

#[test]
fn a_hash_starts_a_comment_in_every_format() {
    for lines in [
        &["h8i9"][..],
        &["h8", "i9"],
        &["1. h8", "2. i9"],
        &["0,0, 1,1"],
        &["(;B[hh]", ";W[ii])"],
        &["Piskvorky 15x15, 11:11, 0", "8,8,0", "9,9,0", "-1"],
        &["[GameType \"61,15\"]", "1. h8", "i9 1-0"],
        &[r#"{"version":1,"moves":[[7,7],[8,8]]}"#],
    ] {
        for note in ["#note", "# note", "#", "#g7", "#(;B[aa]) black 1-0"] {
            for joint in [format!("\n{note}\n"), format!(" {note}\n"), format!("{note}\n")] {
                let text = format!("{note}\n{}{joint}", lines.join(&joint));
                assert_eq!(position(&text), "Xh8 Oi9 X", "{text}");
            }
        }
    }
}

#[test]
fn json_tells_of_unknown_fields_and_of_the_line_in_the_file() {
    let game = r#"{"version":1,"moves":[]}"#;
    let misspelt = game.replace('}', r#","rules":"renju"}"#);
    assert_eq!(fault(&misspelt), "line 1: the field \"rules\" is not known, and rule is missing");
    assert_eq!(warning(&misspelt.replace("rules", "id")), "line 1: the field \"id\" is not known");
    let broken = fault(&format!("{game}\n\n{}", game.replace("[]", "\n[7]")));
    assert!(broken.contains("at line 4"), "{broken}");
}
