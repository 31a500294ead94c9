//! Pos strings and offsets.

use super::*;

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
fn a_pass_gives_one_side_two_moves() {
    for text in [
        "h8 -- i9",
        "h8--i9",
        "h8 pass i9",
        "H8PASSI9",
        "h8, --, i9",
        "h8\t--\ti9",
        "h8\tpass\ti9",
        "1. h8 -- 2. i9",
        "1. h8 2. -- 3. i9",
        "1.h8 2.pass 3.i9",
        "1. h8 --\n2. i9",
        "1. h8\n2. --\n3. i9",
        "h8\n--\ni9",
        "(;B[hh];W[];B[ii])",
        "(;B[hh];W[pass];B[ii])",
    ] {
        assert_eq!(position(text), "Xh8 Xi9 O", "{text}");
        assert_eq!(read(text).game().rule(), Rule::Freestyle, "{text}");
    }
    assert_eq!(position("-- h8"), "Oh8 X");
    assert_eq!(position("h8 i9 --"), "Xh8 Oi9 O");
    assert_eq!(position("h8 -- -- i9"), "Xh8 Oi9 X");
    assert!(fault("h8 --- i9").contains("move 2: expected a point"));
    assert!(fault("h8 — i9").contains("move 2: expected a point"));
    assert!(fault("h8i9\n--").contains("line 2: there is no move in it but a pass"));
}

#[test]
fn a_line_with_two_likely_meanings_is_refused() {
    for text in [
        "h8 - i9",
        "h8 i9 - g7",
        "1... h8 2. i9",
        "h8\t\ti9\tj10",
        "h8 \"\" i9",
        "h8,,i9",
        "h8 [] i9",
    ] {
        assert!(fault(text).contains("may be a pass; write a pass as --"), "{text}");
    }
    for (text, cause) in [
        ("1\th8\t-\n2\ti9\tj10", "two moves follow the number 2, but one follows 1"),
        ("0,0, ,-1, 2,", "a field between the numbers is empty"),
        ("h8i9g7,M5", "\"M5\" may be a move or a label"),
        ("H8I9G7,M5", "\"M5\" may be a move or a label"),
        ("h8i9 M5", "\"M5\" may be a move or a label"),
    ] {
        assert!(fault(text).contains(cause), "{text}: {}", fault(text));
    }
    for (text, doubt) in [
        ("h8\tm5", "\"m5\" was taken as a move"),
        ("h8i9,g7", "\"g7\" was taken as a move"),
        ("h8\tM5", "\"M5\" follows a tab, so it was taken as a label"),
        ("1\th8i9\twin\n2\tg7g8\twin", "line 2: this row was taken as more moves"),
    ] {
        assert!(warning(text).contains(doubt), "{text}: {}", warning(text));
    }
    assert_eq!(position("h8 - i9 - g7"), "Xh8 Oi9 Xg7 O");
    assert!(fault("h8 (g7 j10) i9").contains("in brackets, from \"g7\""));
    for text in ["- h8\n- i9", "h8,i9,,,", "[\"h8\", \"i9\"]", "(h8)(i9)", "h8 i9 ..."] {
        assert_eq!(position(text), "Xh8 Oi9 X", "{text}");
    }
}

#[test]
fn move_numbers_count_one_way_throughout() {
    assert!(fault("1. h8 i9 2. g7 j10 5. k11").contains("the number \"5\" is out of place"));
    assert!(fault("1. h8 2. i9 g7 j10 3. k11").contains("the number \"3\" is out of place"));
}

#[test]
fn numbers_that_may_be_the_protocols_points_are_refused() {
    for text in ["7,7 6,6", "7,7, 6,6", "7,7;6,6", "7,7 -1,-1 6,6", "7\t7\t6\t6", "7,7"] {
        assert!(fault(text).contains("7,7 is h8 as a point, but o15 as an offset"), "{text}");
    }
    assert_eq!(position("+7,7 6,6"), "Xo15 On14 X");
    assert_eq!(position("0,0, 1,1"), "Xh8 Oi9 X");
    let mut with_a_minus = games("4,4, 5,3\n−1,0").into_iter().map(Result::unwrap);
    assert!(with_a_minus.all(|record| record.warnings.is_empty()));
}

#[test]
fn a_label_after_a_tab_is_not_a_move() {
    for line in ["h8i9g7", "h8 i9 g7", "1. h8 i9 2. g7", "0,0, 1,1, -1,-1"] {
        for label in ["shin-zukou", "win\t9\tf6", "Z99", "M5a", "花月", "two words", "x (;B[aa])"]
        {
            assert_eq!(position(&format!("{line}\t{label}")), "Xh8 Oi9 Xg7 O", "{line} {label}");
        }
        for label in ["M5", "i11j13\tplain", "pass"] {
            let text = format!("{line}\t{label}");
            assert_eq!(moves(&text), "h8i9g7");
            assert!(warning(&text).contains("was taken as a label, not a move"), "{text}");
        }
    }
    for label in ["15\tf6", "-", "0.5"] {
        assert_eq!(position(&format!("h8i9g7\t{label}")), "Xh8 Oi9 Xg7 O", "{label}");
    }
    let table = games("h8\tm5\nh8i9\tM6");
    assert_eq!(table[0].as_ref().unwrap().game().stones().len(), 1);
}

#[test]
fn tabs_may_stand_between_moves() {
    for text in ["h8\ti9\tg7", "1\th8\ti9\n2\tg7", "1.\th8 i9\t2.\tg7", "1. h8 i9\t2. g7"] {
        assert_eq!(position(text), "Xh8 Oi9 Xg7 O", "{text}");
    }
    assert!(fault("h8\ti9x\tg7").contains("move 3: expected a point"));
}
