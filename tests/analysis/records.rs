//! `convert` and `show`, and the ways of naming an input.

use serde_json::json;

use super::*;

#[test]
fn an_input_is_moves_a_file_or_stdin() {
    let scratch = Scratch::new();
    let sgf = printed(&["convert", "1. H8 2. i9", "--to", "sgf"]);
    assert_eq!(sgf, "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[freestyle]\n;B[hh];W[ii])\n");
    let psq = printed(&["convert", &scratch.file("misnamed.psq", &sgf), "--to", "psq"]);
    assert_eq!(psq, "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9,0\n-1\n");
    assert_eq!(run(&["convert", "-", "--to", "pos"], &psq).stdout, b"h8i9\n");
    assert_eq!(printed(&["convert", ""]), "\n");
}

#[test]
fn game_chooses_among_several() {
    let scratch = Scratch::new();
    let file = scratch.file("games.sgf", "(;B[aa])\r\n(;B[zz])\r\n(;B[cc])");
    assert_eq!(printed(&["convert", &file, "--game", "3"]), "c3\n");
    let first = run(&["show", &file], "");
    assert!(String::from_utf8(first.stderr).unwrap().contains("--game N"));
    assert!(refusal(&["convert", &file, "--game", "2"]).contains("games.sgf: line 2: move 1"));
    assert!(refusal(&["convert", &file, "--game", "4"]).contains("the last game is number 3"));
}

#[test]
fn an_unreadable_input_is_refused_with_the_cause() {
    let scratch = Scratch::new();
    assert!(refusal(&["show", "missing.sgf"]).contains("cannot read missing.sgf"));
    assert!(refusal(&["show", "h8h8"]).contains("h8 is occupied"));
    assert!(refusal(&["show", &scratch.file("empty", "\n")]).contains("holds no game"));
    assert!(refusal(&["show", &scratch.file("binary", "RenLib\0\0x")]).contains("not a text file"));
    let huge = scratch.path("huge");
    std::fs::File::create(&huge).unwrap().set_len((64 << 20) + 1).unwrap();
    assert!(refusal(&["show", &huge]).contains("larger than 64 MiB"));
}

#[test]
fn a_message_names_the_flag_that_may_mend_it() {
    assert!(refusal(&["show", "t20"]).ends_with("t20 is off the 15x15 board (give --size)\n"));
    assert!(refusal(&["show", "a1a2b1b2c1c2d1d2e1e2"]).contains("(if not freestyle, give --rule)"));
    let conflict = refusal(&["show", "(;SZ[15])", "--size", "20"]);
    assert!(conflict.contains("the record's board size is 15, but --size is 20"));
}

#[test]
fn version_1_of_the_json_record_is_read_whole() {
    let path = sample("record-v1.json");
    let written = json_lines(&printed(&["convert", &path, "--to", "json"]));
    assert_eq!(
        written,
        json_lines(&std::fs::read_to_string(&path).unwrap().replacen(":1,", ":2,", 1))
    );
    assert_eq!(written[0]["moves"], json!([[7, 7], [8, 9], [2, 0]]));
    assert_eq!(printed(&["convert", &path]), "h8i10c1\n");
}

#[test]
fn show_draws_text_or_a_numbered_diagram() {
    let text = printed(&["show", "c3d3", "--size", "5"]);
    assert!(text.contains(" 3  .  .  X (O) .  3\n") && text.ends_with("black to move\n"), "{text}");
    let svg = printed(&["show", "(;PB[<b>];B[hh];W[ii])", "--svg"]);
    assert_eq!(svg.matches("<circle").count(), 2);
    assert!(svg.contains(r##"fill="#111">2</text>"##) && svg.contains("&lt;b&gt;"));
}

#[test]
fn convert_loses_no_game_of_a_collection() {
    let games = "(;PB[Ada];B[aa];W[bb])(;B[cc]C[x];W[dd])";
    let json = printed(&["convert", games, "--to", "json"]);
    assert_eq!(json_lines(&json).len(), 2);
    let sgf = printed(&["convert", &json, "--to", "sgf"]);
    assert_eq!(sgf, printed(&["convert", games, "--to", "sgf"]));
    assert_eq!(printed(&["convert", &sgf]), "a1b2\nc3d4\n");
    for format in ["psq", "lib"] {
        assert!(refusal(&["convert", games, "--to", format]).contains("--game N"));
    }
    let said = refusal(&["convert", &format!("(;B[aa];W[aa]){games}")]);
    assert!(said.starts_with("a1b2\nc3d4\n") && said.contains("game 1: line 1"), "{said}");
    assert!(said.contains("game 3: left out, since this format cannot hold it: 1 comment"));
}
