//! Piskvork's files.

use super::*;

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
        assert_eq!(pos_string(record.game().moves()), "h8i9g20");
        assert_eq!((record.player(Color::White), record.game().rule()), (white, rule), "{trailer}");
        assert_eq!(record.result, None);
    }
}

#[test]
fn the_player_who_began_has_black() {
    for (began, black, white) in [(0, "first", "second"), (1, "second", "first")] {
        let record = read(&format!("Piskvorky 20x20, 11:11, {began}\n8,8,0\nfirst\nsecond\n-1\n"));
        assert_eq!(Color::ALL.map(|color| record.player(color)), [Some(black), Some(white)]);
        assert_eq!(record.game().stones()[0].1, Color::Black);
    }
    for end in ["2", "0 8,8,0"] {
        let message = fault(&format!("Piskvorky 20x20, 11:11, {end}"));
        assert!(message.contains("line 1: the header must end with the player who began"));
    }
}

#[test]
fn a_move_is_not_lost_in_the_trailer() {
    for last in ["5 5 0", "\"5,5,0\"", "h9", "--", "5 5 0\n6 6 0\n7 7 0"] {
        assert!(fault(&format!("{PSQ}{last}\n-1")).contains("line 5: expected a move"), "{last}");
    }
    assert!(
        warning(&format!("{PSQ}5 5 0\n6 6 0")).contains("line 5: \"5 5 0\" was taken as a name")
    );
}

#[test]
fn the_league_is_not_lost() {
    for end in ["1,Renju\n#note", "1,Renju #note", "1,Renju,", "1, Renju"] {
        assert_eq!(read(&format!("{PSQ}a\nb\n-1\n{end}")).game().rule(), Rule::Renju, "{end}");
    }
    assert!(warning(&format!("{PSQ}1,Pente")).contains("line 5: the league \"Pente\""));
}

#[test]
fn a_name_may_look_like_a_comment_or_a_point() {
    let record = read(&format!("{PSQ}#1 seed\np2\n-1\n"));
    assert_eq!(Color::ALL.map(|color| record.player(color)), [Some("#1 seed"), Some("p2")]);
}
