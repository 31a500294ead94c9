//! `wuzi-chess` as a UCI engine.

use super::process::{CHESS, run};

/// The engine's lines, less the `info` that is not an error.
fn talk(input: impl AsRef<[u8]>) -> Vec<String> {
    let output = run(CHESS, &["--seed", "1"], input.as_ref()).success();
    let matters = |line: &&str| !line.starts_with("info") || line.starts_with("info string error");
    output.lines().filter(matters).map(str::to_owned).collect()
}

#[test]
fn the_handshake_survives_windows_text() {
    let lines = talk("\u{feff}uci\r\n\r\n  isready\t\r\nquit\r\nisready\r\n");
    assert!(lines[0].starts_with("id name wuzi-chess"));
    assert_eq!(lines[2..], ["uciok", "readyok"]);
}

#[test]
fn open_ended_searches_wait_for_the_host() {
    for (go, end) in [("infinite", "stop"), ("ponder", "ponderhit"), ("ponder", "stop")] {
        let lines = talk(format!("stop\ngo searchmoves a2a3 {go}\nisready\n{end}\nstop\n"));
        assert_eq!(lines, ["readyok", "bestmove a2a3"]);
    }
    assert!(talk("go infinite\n").is_empty());
    let interrupted = talk("go infinite searchmoves a2a3\ngo searchmoves b2b3\n");
    assert_eq!(interrupted, ["bestmove a2a3", "bestmove b2b3"]);
}

#[test]
fn castling_is_written_as_the_kings_two_steps() {
    let position = "position fen r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 150 90";
    for played in ["e1g1", "e1h1", "0000"] {
        let lines = talk(format!("{position} moves {played}\ngo wtime -5 searchmoves e8a8\n"));
        assert_eq!(lines, ["bestmove e8c8"]);
    }
}

#[test]
fn a_mated_engine_answers_with_the_null_move() {
    assert_eq!(talk("position startpos moves f2f3 e7e5 g2g4 d8h4\ngo\n"), ["bestmove 0000"]);
}

#[test]
fn a_bad_line_is_named_and_the_engine_plays_on() {
    let long_line = vec![b'x'; 3 << 20];
    let cases: [(&[u8], &str); 13] = [
        (b"dance now", "unknown command \"dance\""),
        (b"\xff\xfe\x00", "unknown command"),
        (&long_line, "longer than"),
        (b"position", "startpos or fen"),
        (b"position startpos e2e4", "startpos or fen"),
        (b"position fen 8/8 w", "bad FEN"),
        (b"position startpos moves e2e4 e2e4", "move 2: \"e2e4\" is not a legal move for black"),
        (b"position startpos moves e2e4k", "e2e4k"),
        (b"position startpos moves e2e4 f7f6 d1h5 0000", "cannot pass"),
        (b"setoption name Hash value 1", "Hash"),
        (b"go movetime soon", "movetime needs a whole number"),
        (b"go quickly", "quickly"),
        (b"go searchmoves e2e5", "e2e5"),
    ];
    for (line, cause) in cases {
        let lines = talk([line, b"\nposition startpos\ngo searchmoves e2e4\n"].concat());
        assert!(lines[0].contains(cause), "{lines:?}");
        assert_eq!(lines.len(), if line.starts_with(b"go") { 3 } else { 2 }, "{lines:?}");
        assert_eq!(lines.last().unwrap(), "bestmove e2e4");
    }
}

#[test]
fn no_move_is_made_up_after_a_bad_position() {
    assert_eq!(talk("position startpos moves e2e5\ngo\n").last().unwrap(), "bestmove 0000");
}

#[test]
fn unknown_words_before_a_command_are_skipped() {
    assert_eq!(talk("well then isready\n").last().unwrap(), "readyok");
}
