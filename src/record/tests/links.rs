//! Links that hold moves.

use base64::Engine;

use super::*;

#[test]
fn a_links_rows_count_from_the_bottom() {
    let packed = base64::engine::general_purpose::URL_SAFE_NO_PAD.encode("1. h8 i9 2. j10 1-0");
    for (link, rule) in [
        ("https://www.gomocalc.com/#/h8i9j10", Rule::Freestyle),
        ("#note\ngomocalc.com/#/h8i9j10 #another", Rule::Freestyle),
        ("https://renju-note.com/#gid:5,c:3,g:H8I9J10", Rule::Renju),
        ("https://renju-note.com/#c%3A3%2Cg%3AH8I9J10", Rule::Renju),
        ("https://www.playok.com/p/?g=gm+h8i9j10#2", Rule::Standard),
        (&format!("https://www.playok.com/p/?g=gm.{packed}"), Rule::Standard),
    ] {
        let record = read(link);
        assert_eq!(
            (from_below(&record).as_str(), record.game().rule()),
            ("h8i9j10", rule),
            "{link}"
        );
        assert_eq!(record.warnings, []);
    }
}

#[test]
fn renju_notes_extra_stones_marks_and_colours_are_kept() {
    let link = "https://renju-note.com/#c:1,g:H8I9,o:i,b:A1,w:B1,p:C1,l:A2E2";
    assert_eq!(sgf(&read(link)), "RU[renju];W[hh];B[ig];AB[ao]AW[bo]LN[an:en]MA[co]");
    assert_eq!(warning(link), "line 1: the link shows move 1, but all 2 were read");
    assert!(fault("https://renju-note.com/#g:H8,x:A1").contains("the part \"x:A1\" is not known"));
}

#[test]
fn a_link_without_moves_says_so() {
    for rest in ["renju.net/media/games.php?gameid=1", "playok.com/p/?g=gm12", "x.org/#gid:5"] {
        assert!(fault(&format!("https://{rest}")).contains("the link holds no moves"), "{rest}");
    }
}

#[test]
fn the_web_boards_link_holds_the_rule_the_size_and_set_up_stones() {
    let link = |rest: &str| format!("http://localhost:5000/#rule=renju&size={rest}");
    assert_eq!(read(&link("9")).game().size(), 9);
    assert_eq!(sgf(&read(&link("15&moves=a1--b2"))), "RU[renju];B[ao];W[];B[bn]");
    let puzzle = read(&link("15&black=a1a2&white=b1&turn=black&moves=c1"));
    assert_eq!(sgf(&puzzle), "RU[renju]AB[ao][an]AW[bo]PL[B];B[co]");
    for (rest, cause) in [
        ("x", "size is not a number"),
        ("999999", "size 999999"),
        ("9&black=a12", "a12 is off"),
        ("9&moves=a1a1", "a1 is occupied"),
        ("9&turn=red", "neither black nor white"),
        ("9&size=9", "size= is given twice"),
    ] {
        assert!(fault(&link(rest)).contains(cause), "{}", fault(&link(rest)));
    }
}
