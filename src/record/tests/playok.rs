//! playok's text.

use super::*;

#[test]
fn a_playok_swap_gives_the_seats_their_colours() {
    let record = read(PLAYOK);
    assert_eq!(pos_string(record.game().moves()), "h8i9g7j10f6");
    assert_eq!(record.player(Color::Black), Some("second"));
    assert_eq!(record.result, Some(GameResult::Win(Color::White)));
    let unswapped = read(&PLAYOK.replace("black 3. j10 f6", "white 3. -- j10"));
    assert_eq!(unswapped.player(Color::Black), Some("first"));
    assert_eq!(games(&PLAYOK.repeat(3)).iter().flatten().count(), 3);
}

/// A game between the seats "a" and "b". An empty game type has no tag.
fn sheet(game_type: &str, moves: &str) -> String {
    let tag = if game_type.is_empty() { "" } else { &format!("[GameType \"{game_type}\"]\n") };
    format!("[Black \"a\"]\n[White \"b\"]\n{tag}\n{moves}\n")
}

#[test]
fn a_pass_changes_neither_the_names_nor_the_winner() {
    let text = sheet("61,15", "1. h8 h9 2. h10 black 3. a1 -- 4. b1 0-1");
    assert_eq!(position(&text), "Xh8 Oh9 Xh10 Oa1 Ob1 X");
    assert_eq!(read(&text).player(Color::Black), Some("b"));
    assert_eq!(read(&text).result, Some(GameResult::Win(Color::Black)));
}

#[test]
fn every_start_of_swap2_is_read() {
    for (moves, end, black) in [
        ("black 3. a1 b1", "Oa1 Xb1 O", "b"),
        ("white 3. -- a1 4. b1", "Oa1 Xb1 O", "a"),
        ("white 3. -- -- 4. a1", "Xa1 O", "a"),
        ("a1 3. b1 -- 4. black c1", "Oa1 Xb1 Oc1 X", "a"),
        ("a1 3. b1 -- 4. white -- 5. c1 -- 6. d1", "Oa1 Xb1 Oc1 Od1 X", "b"),
        ("a1 3. b1 --", "Oa1 Xb1 O", "a"),
        ("white", "O", "a"),
    ] {
        let text = sheet("61,15", &format!("1. h8 h9 2. h10 {moves} 1-0"));
        assert_eq!(position(&text), format!("Xh8 Oh9 Xh10 {end}"), "{moves}");
        assert_eq!(read(&text).player(Color::Black), Some(black), "{moves}");
    }
}

#[test]
fn game_type_60_is_gomoku() {
    let text = sheet("60,15", "1. h8 -- 2. h9 i9 1-0");
    assert_eq!(position(&text), "Xh8 Xh9 Oi9 X");
    assert_eq!(read(&text).game().rule(), Rule::Standard);
    let swap = sheet("60,15", "1. h8 -- 2. h9 -- 3. h10 black 4. a1 b1 1-0");
    assert_eq!(position(&swap), "Xh8 Oh9 Xh10 Oa1 Xb1 O");
    assert_eq!(read(&swap).player(Color::Black), Some("b"));
}

#[test]
fn renju_keeps_one_of_the_offered_fifth_moves() {
    for (moves, end, black) in [
        ("white 4. -- g9 5. g7 -- 6. j9 j9 7. -- g7 8. k9", "Og9 Xj9 Og7 Xk9 O", "a"),
        ("black 4. g9 g7 5. -- j9 6. g7 -- 7. j9 -- 8. k9", "Og9 Xg7 Oj9 Ok9 X", "b"),
        ("white 4. -- g9 5. g7 -- 6. j9", "Og9 X", "a"),
        ("", "O", "a"),
    ] {
        let text = sheet("", &format!("1. h8 -- 2. i9 -- 3. i7 {moves} 1-0"));
        assert_eq!(position(&text), format!("Xh8 Oi9 Xi7 {end}"), "{moves}");
        assert_eq!(read(&text).game().rule(), Rule::Renju);
        assert_eq!(read(&text).player(Color::Black), Some(black), "{moves}");
    }
}

#[test]
fn turns_that_make_no_sense_are_refused() {
    for (game_type, moves, message) in [
        ("61,15", "1. h8 h9 2. h10 white 3. a1", "line 5: black plays a1 out of turn"),
        ("61,15", "1. h8 h9 2. h10 black 3. a1 white", "a colour is chosen once"),
        ("61,15", "1. h8 - 2. h9", "expected a point or --"),
        ("61,15", "1. h8 h9 1-0 2. h10", "follows the game's result"),
        ("", "1. h8 -- 2. i9 -- 3. i7 white 4. -- g9 5. g7 a1", "a1 is not an offered fifth move"),
        ("20,8", "1. h8", "is not gomoku"),
    ] {
        let fault = fault(&sheet(game_type, moves));
        assert!(fault.contains(message), "{fault}");
    }
}

#[test]
fn points_keep_their_names_and_ratings_follow_their_players() {
    let text = format!("[Date \"2020.10.03\"]\n[Event \"?\"]\n[BlackElo \"1500\"]\n{PLAYOK}");
    let record = Reader::from_text(text).origin(Origin::Bottom).only_record().unwrap();
    assert_eq!(from_below(&record), "h8i9g7j10f6");
    assert!(sgf(&record).contains("PW[first]RE[W+]DT[2020-10-03]WR[1500];B[hh];W[ig]"));
}

#[test]
fn no_tag_is_lost() {
    let record = read("[Black \"a #1\"] [GameType \"61,19\"] 1. h8 1-0 #note");
    assert_eq!((record.player(Color::Black), record.game().size()), (Some("a #1"), 19));
    assert!(warning("[Table \"3\"]\n1. h8").contains("line 1: the tag \"Table\" is not known"));
    for tag in ["Rules", "Size"] {
        assert!(fault(&format!("[{tag} \"x\"]\n1. h8")).contains("is not known"), "{tag}");
    }
    assert!(warning("[Result \"0-1\"]\n1. h8 1-0").contains("1-0 overrules the Result tag"));
}
