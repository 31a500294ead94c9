//! SGF.

use super::*;

#[test]
fn sgf_follows_the_main_line() {
    assert_eq!(moves("To: you\n(;GM[1];B[hh](;W[ii](;B[aa])(;B[bb]))(;W[cc];B[dd]))"), "h8i9a1");
    let depth = 1_000_000;
    assert_eq!(moves(&format!("(;B[hh]{}{}", "(;".repeat(depth), ")".repeat(depth + 1))), "h8");
}

#[test]
fn sgf_sets_up_stones_and_passes() {
    let record = read("(;PL[B]AB[aa:bb]AW[hh][ii];AE[ba];B[cc];W[tt];B[dd])");
    assert_eq!(pos_string(record.game().moves()), "a1a2b2h8i9c3d4");
    assert_eq!((record.setup(), record.game().to_move()), (5, Color::White));
    assert!(record.to_text(Format::Pos).is_err());
    assert_eq!(read("(;PL[B]AB[aa])").game().to_move(), Color::Black);
    assert_eq!(read("(;AB[aa][bb]AW[cc])").to_text(Format::Pos).unwrap(), "a1c3b2\n");
    assert_eq!(moves("(;SZ[20];B[tt])"), "t20");
}

#[test]
fn a_rule_is_known_by_many_names() {
    for (names, rule) in [
        ("Yamaguchi,Soosyrv-8,Soosõrv,taraguchi10,Tarannikov,Sakata,Jonsson,RIF,连珠", Rule::Renju),
        ("Renju (RIF),standard renju,4", Rule::Renju),
        ("Standard Gomoku,standard swap2,1", Rule::Standard),
        ("Free-style,0,", Rule::Freestyle),
        ("caro-exact,9", Rule::CaroExact),
    ] {
        for name in names.split(',') {
            let record = read(&format!("(;GM[4]RU[{name}];B[hh])"));
            assert_eq!((record.game().rule(), record.warnings.len()), (rule, 0), "{name}");
        }
    }
    assert_eq!(read("(;GN[round 2, Sakata rule];B[hh]5A[ii])").game().rule(), Rule::Renju);
    assert_eq!(read("(;GN[round 2, Sakata rule]RU[1];B[hh])").game().rule(), Rule::Standard);
}

#[test]
fn an_unknown_rule_gets_a_message_unless_one_is_given() {
    let with_rule = |text: &str| Reader::from_text(text).rule(Rule::Caro).only_record().unwrap();
    for name in ["Pente", "Swap2", "3", "terrific", "not renju", "renju]RU[caro"] {
        let text = format!("(;GM[4]\nRU[{name}];B[hh])");
        assert!(fault(&text).starts_with("line 2: RU: "), "{name}");
        assert_eq!(with_rule(&text).game().rule(), Rule::Caro);
    }
    let from_a_go_editor = "(;GM[1]RU[Japanese];B[hh])";
    assert!(warning(from_a_go_editor).starts_with("line 1: RU: \"Japanese\""));
    assert!(with_rule(from_a_go_editor).warnings.is_empty());
}

#[test]
fn tt_is_a_point_on_a_large_board_that_the_user_names() {
    let record = Reader::from_text("(;B[tt])").size(20).only_record().unwrap();
    assert_eq!(pos_string(record.game().moves()), "t20");
}

#[test]
fn no_stone_is_skipped_in_silence() {
    assert_eq!(position("--\n(;B[hh]PL[B])"), "Xh8 X");
    assert_eq!(position("(;Ab[aa]AddWhite[bb];b[cc];White[dd])"), "Xa1 Ob2 Xc3 Od4 X");
    for (text, message) in [
        ("(;B[hh](;W[ii]);B[jj])", "B follows a variation, but is not in one"),
        ("(;B[hh]C[good;W[];B[jj])", "a value has no closing ]"),
        ("(;PB[a RU[renju];B[hh])", "a value has no closing ]"),
        (";B[hh]\n(;W[ii])", "line 1: \"B[hh]\\n\" is outside the game's brackets"),
        ("(;B[hh])\nW[ii])", "line 2: \"W[ii])\" is outside the game's brackets"),
        ("(;SZ[15];B[hh];SZ[20])", "the size was 15, and is now 20"),
    ] {
        assert!(fault(text).contains(message), "{text}: {}", fault(text));
    }
    for (text, doubt) in [
        ("(;B[hh];WW[ii])", "line 1: the unknown property \"WW\" may be a stone"),
        ("(;QPR[1];B[hh])", "line 1: QPR may hold opening stones"),
    ] {
        assert!(warning(text).starts_with(doubt), "{text}: {}", warning(text));
    }
    assert_eq!(position("(;B[hh]TR[hh]LB[ii:a]BL[30](;W[ii])(;W[jj](;B[aa]);B[bb]))"), "Xh8 Oi9 X");
}
