//! Every format read as it is really saved, and written back.

mod properties;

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
    pos_string(read(text).game.moves())
}

fn fault(text: &str) -> String {
    games(text).into_iter().find_map(Result::err).expect(text).to_string()
}

#[test]
fn pos_strings_are_read_however_they_are_typed() {
    for text in [
        "h8i9g10",
        "H8 I9 G10",
        "h8, i9, g10,",
        "1. h8 2. i9 3. g10",
        "1.h8 i9 2.g10",
        "1) h8-i9 2) g10",
        "1. h8 i9\n2. g10\n",
        "h8\ni9\n\ng10\n",
        "# an opening\nh8i9g10\twin\t9\tf6",
        "0,0, 1,1, -1,2",
    ] {
        assert_eq!(moves(text), "h8i9g10", "{text}");
    }
}

#[test]
fn offsets_count_from_the_centre_rounded_down() {
    assert_eq!(offsets::parse("0,0,-10,9", 20).unwrap(), points("k11a20"));
}

#[test]
fn every_psq_trailer_is_read() {
    let trailers = [
        ("", None, Rule::Freestyle),
        ("-1\n", None, Rule::Freestyle),
        ("a.zip\nb.zip\n", Some("b.zip"), Rule::Freestyle),
        ("a.zip\nb.zip\n0\n", Some("b.zip"), Rule::Freestyle),
        ("a.zip\nb.zip\n-1\n2,Freestyle15_1\n", Some("b.zip"), Rule::Freestyle),
        ("a.zip\nb.zip\n-1\n1,Renju\n", Some("b.zip"), Rule::Renju),
        ("1,Standard2\n", None, Rule::Standard),
    ];
    for (trailer, white, rule) in trailers {
        let record = read(&format!("{PSQ}{trailer}"));
        assert_eq!(pos_string(record.game.moves()), "h8i9g20");
        assert_eq!((record.white.as_deref(), record.game.rule()), (white, rule), "{trailer}");
        assert_eq!(record.result, None);
    }
}

#[test]
fn a_playok_swap_gives_the_seats_their_colours() {
    let record = read(PLAYOK);
    assert_eq!(pos_string(record.game.moves()), "h8i9g7j10f6");
    assert_eq!(record.black.as_deref(), Some("second"));
    assert_eq!(record.result, Some(GameResult::Win(Color::White)));
    let unswapped = read(&PLAYOK.replace("black 3. j10 f6", "white 3. -- j10"));
    assert_eq!(unswapped.black.as_deref(), Some("first"));
    assert_eq!(games(&PLAYOK.repeat(3)).iter().flatten().count(), 3);
}

#[test]
fn sgf_follows_the_main_line() {
    assert_eq!(moves("To: you\n(;GM[1];B[hh](;W[ii](;B[aa])(;B[bb]))(;W[cc];B[dd]))"), "h8i9a1");
    let depth = 1_000_000;
    assert_eq!(moves(&format!("(;B[hh]{}{}", "(;".repeat(depth), ")".repeat(depth + 1))), "h8");
}

#[test]
fn sgf_sets_up_stones_and_passes() {
    let record = read("(;PL[B]AB[aa:bb]AW[hh][ii];AE[ba];B[cc];W[tt];B[dd])");
    assert_eq!(pos_string(record.game.moves()), "a1a2b2h8i9c3d4");
    assert_eq!((record.setup, record.game.to_move()), (5, Color::White));
    assert!(pos::write(&record).is_err());
    assert_eq!(read("(;PL[B]AB[aa])").game.to_move(), Color::Black);
    assert_eq!(pos::write(&read("(;AB[aa][bb]AW[cc])")).unwrap(), "a1c3b2\n");
    assert_eq!(moves("(;SZ[20];B[tt])"), "t20");
}

#[test]
fn the_users_rule_overrides_the_files_but_the_size_must_agree() {
    let reader = || Reader::from_text("(;SZ[15]RU[4];B[hh])");
    let rule = |reader: Reader| reader.only_record().map(|record| record.game.rule());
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
fn any_encoding_gives_the_same_game() {
    let name = |bytes: &[u8]| {
        let record = Reader::from_bytes(bytes).unwrap().only_record().unwrap();
        assert_eq!(pos_string(record.game.moves()), "h8i9");
        record.black.unwrap()
    };
    let text = |label: &str, name: &str| format!("(;CA[{label}]PB[{name}];B[hh]\r\n;W[ii])");
    let chinese = text("UTF-8", "五子");
    for bom in ["", "\u{feff}"] {
        let marked = format!("{bom}{chinese}");
        assert_eq!(name(marked.as_bytes()), "五子");
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_eq!(name(&marked.encode_utf16().flat_map(order).collect::<Vec<_>>()), "五子");
        }
    }
    for label in ["gb2312", "UTF-8", "ISO-8859-1", "nonsense"] {
        assert_eq!(name(&encoding_rs::GBK.encode(&text(label, "五子")).0), "五子");
        assert_eq!(name(&encoding_rs::WINDOWS_1252.encode(&text(label, "José")).0), "José");
        assert_eq!(name(text(label, "五子").as_bytes()), "五子");
    }
    assert_eq!(name(&encoding_rs::SHIFT_JIS.encode(&text("Shift_JIS", "連珠表")).0), "連珠表");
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
        (&format!("{PSQ}7,1"), "line 5: expected a move as x,y,ms"),
        (&format!("{PSQ}oops\n1,1,0"), "line 6: a move follows \"oops\""),
        (&format!("{PSQ}0,1,0"), "line 5: 0,1 is off the 20x20 board"),
        (&PLAYOK.replace("j10", "10j"), "line 5: move 4"),
        (r#"{"version":2,"moves":[]}"#, "version 2"),
    ] {
        assert!(fault(text).contains(message), "{text}: {}", fault(text));
    }
}

#[test]
fn setup_stones_and_passes_survive_a_round_trip() {
    for text in ["(;AB[aa][bb][cc]AW[dd]PL[B];B[ee];B[ff]C[again];W[])", "(;W[aa])", "(;PL[W])"] {
        let record = read(text);
        assert_eq!(read(&sgf::write(&record)), record);
        assert_eq!(read(&json::write(&record).unwrap()), record);
    }
}

#[test]
fn names_are_escaped_in_svg() {
    let svg = svg::write(&read("(;PB[<script>&\u{1}];B[hh])"), false);
    assert!(svg.contains("&lt;script&gt;&amp;") && !svg.contains(['\u{1}']));
}
